namespace Cudafy;

/// <summary>Device code of a module, for reading. Each device gets code of its own when it loads the module.</summary>
public abstract class ProgramModule
{
    private protected ProgramModule() { }

    /// <summary>The platform of this process.</summary>
    public ePlatform Platform { get; } = IntPtr.Size == 8 ? ePlatform.x64 : ePlatform.x86;

    /// <summary>Always unknown: a module is tied to no architecture.</summary>
    public eArchitecture Architecture { get; } = eArchitecture.Unknown;
}

/// <summary>The PTX of a module's kernels, for a typical GPU.</summary>
public class PTXModule : ProgramModule
{
    private readonly Lazy<string> text;

    internal PTXModule(Func<string> generate) => text = new Lazy<string>(generate);

    /// <summary>The PTX of each kernel in turn.</summary>
    public string PTX => text.Value;
}

/// <summary>Machine code for one GPU. No module has any.</summary>
public class BinaryModule : ProgramModule
{
    private BinaryModule() { }

    /// <summary>The code.</summary>
    public byte[] Binary { get; } = [];
}
