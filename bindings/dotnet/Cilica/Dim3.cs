namespace Cilica;

/// <summary>A size or a position in three dimensions. X varies fastest.</summary>
public readonly record struct Dim3
{
    /// <summary>Makes a value whose omitted dimensions are 1.</summary>
    public Dim3(int x, int y = 1, int z = 1)
    {
        X = x;
        Y = y;
        Z = z;
    }

    /// <summary>The first dimension.</summary>
    public int X { get; }

    /// <summary>The second dimension.</summary>
    public int Y { get; }

    /// <summary>The third dimension.</summary>
    public int Z { get; }

    /// <summary>Makes a size in one dimension.</summary>
    public static implicit operator Dim3(int x) => new(x);

    /// <summary>Writes the value as "(x, y, z)".</summary>
    public override string ToString() => $"({X}, {Y}, {Z})";

    internal static Dim3 FromNative(cilica_dim3 value) => new(Clamp(value.x), Clamp(value.y), Clamp(value.z));

    internal cilica_dim3 ToNative(string parameter) => (X | Y | Z) >= 0
        ? new cilica_dim3 { x = (uint)X, y = (uint)Y, z = (uint)Z }
        : throw new ArgumentOutOfRangeException(parameter, $"The size {this} has a negative dimension.");

    // A device's limits can exceed what an int holds.
    private static int Clamp(uint value) => (int)Math.Min(value, int.MaxValue);
}
