namespace Cudafy.Compilers;

/// <summary>Options for a compiler that is never started. They are kept, and have no effect.</summary>
public abstract class CompilerOptions
{
    private readonly List<string> options = [], sources = [], outputs = [];

    private protected CompilerOptions(string name) => Name = name;

    /// <summary>The name of this set of options.</summary>
    public string Name { get; set; }

    /// <summary>A hint.</summary>
    public string CompilerPath { get; set; } = "";

    /// <summary>A hint.</summary>
    public string Include { get; set; } = "";

    /// <summary>A hint.</summary>
    public Version? Version { get; set; }

    /// <summary>A hint.</summary>
    public ePlatform Platform { get; set; }

    /// <summary>A hint.</summary>
    public eArchitecture Architecture { get; set; }

    /// <summary>A hint.</summary>
    public eCudafyCompileMode CompileMode { get; set; } = eCudafyCompileMode.Default;

    /// <summary>A hint.</summary>
    public bool GenerateDebugInfo { get; set; }

    /// <summary>A hint, in milliseconds.</summary>
    public int TimeOut { get; set; } = CompileProperties.DefaultTimeOut;

    /// <summary>The options added.</summary>
    public IEnumerable<string> Options => options.AsReadOnly();

    /// <summary>The source files added.</summary>
    public IEnumerable<string> Sources => sources.AsReadOnly();

    /// <summary>The output files added.</summary>
    public IEnumerable<string> Outputs => outputs.AsReadOnly();

    /// <summary>Adds to <see cref="Options"/>.</summary>
    public void AddOption(string option) => options.Add(option);

    /// <summary>Adds to <see cref="Sources"/>.</summary>
    public void AddSource(string source) => sources.Add(source);

    /// <summary>Adds to <see cref="Outputs"/>.</summary>
    public void AddOutput(string output) => outputs.Add(output);

    /// <summary>Empties <see cref="Options"/>.</summary>
    public void ClearOptions() => options.Clear();

    /// <summary>Empties <see cref="Sources"/>.</summary>
    public void ClearSources() => sources.Clear();

    /// <summary>Empties <see cref="Outputs"/>.</summary>
    public void ClearOutputs() => outputs.Clear();

    /// <summary>The options and files, joined by spaces.</summary>
    public string GetArguments() => string.Join(" ", options.Concat(sources).Concat(outputs));
}

/// <inheritdoc cref="CompilerOptions"/>
/// <param name="name">The name of this set of options.</param>
public class NvccCompilerOptions(string name) : CompilerOptions(name)
{
    /// <summary>Makes options that name a compiler.</summary>
    public NvccCompilerOptions(
        string name, string compiler, string includeDirectory, Version? compilerVersion, ePlatform platform)
        : this(name)
    {
        CompilerPath = compiler;
        Include = includeDirectory;
        Version = compilerVersion;
        Platform = platform;
    }

    /// <summary>Makes options for this process.</summary>
    public static NvccCompilerOptions Create() => IntPtr.Size == 8 ? Createx64() : Createx86();

    /// <summary>Makes options for 32 bits.</summary>
    public static NvccCompilerOptions Createx86(eArchitecture arch) => Createx86(null, arch);

    /// <summary>Makes options for 32 bits.</summary>
    public static NvccCompilerOptions Createx86(
        Version? cudaVersion = null, eArchitecture arch = eArchitecture.sm_20) =>
        new("x86", "", "", cudaVersion, ePlatform.x86) { Architecture = arch };

    /// <summary>Makes options for 64 bits.</summary>
    public static NvccCompilerOptions Createx64(eArchitecture arch) => Createx64(null, arch);

    /// <summary>Makes options for 64 bits.</summary>
    public static NvccCompilerOptions Createx64(
        Version? cudaVersion = null, eArchitecture arch = eArchitecture.sm_20) =>
        new("x64", "", "", cudaVersion, ePlatform.x64) { Architecture = arch };
}
