namespace Cudafy.Types;

// The arithmetic is in translator/corelib/Cudafy/Shared.
public partial struct ComplexF
{
    /// <summary>Writes the number as "( x + yi )".</summary>
    public override readonly string ToString() => $"( {x} + {y}i )";
}

public partial struct ComplexD
{
    /// <summary>Writes the number as "( x + yi )".</summary>
    public override readonly string ToString() => $"( {x} + {y}i )";
}
