namespace Cudafy;

/// <summary>Settings for a compiler that is never started. Only the architecture's language has an effect.</summary>
public class CompileProperties
{
    /// <summary>A hint.</summary>
    public string CompilerPath { get; set; } = "";

    /// <summary>A hint.</summary>
    public string IncludeDirectoryPath { get; set; } = "";

    /// <summary>A hint.</summary>
    public string WorkingDirectory { get; set; } = "";

    /// <summary>A hint.</summary>
    public string InputFile { get; set; } = "";

    /// <summary>A hint.</summary>
    public string OutputFile { get; set; } = "";

    /// <summary>A hint.</summary>
    public ePlatform Platform { get; set; }

    /// <summary>Chooses the language in which generated code is shown.</summary>
    public eArchitecture Architecture { get; set; } = eArchitecture.sm_20;

    /// <summary>A hint.</summary>
    public eCudafyCompileMode CompileMode { get; set; } = eCudafyCompileMode.Default;

    /// <summary>A hint.</summary>
    public string AdditionalInputArgs { get; set; } = "";

    /// <summary>A hint.</summary>
    public string AdditionalOutputArgs { get; set; } = "";

    /// <summary>A hint.</summary>
    public bool GenerateDebugInfo { get; set; }

    /// <summary>A hint.</summary>
    public bool DeleteGeneratedFiles { get; set; }

    /// <summary>A hint, in milliseconds.</summary>
    public int TimeOut { get; set; } = DefaultTimeOut;

    /// <summary>The language of <see cref="Architecture"/>.</summary>
    public eLanguage Language => CompilerHelper.GetLanguage(Architecture);

    internal static int DefaultTimeOut => 60_000;
}

/// <summary>A hint on what to compile.</summary>
[Flags]
public enum eCudafyCompileMode
{
    /// <summary>Portable code.</summary>
    Default = 1,

    /// <summary>Machine code.</summary>
    Binary = 2,

    /// <summary>Machine code that launches kernels.</summary>
    DynamicParallelism = 6,

    /// <summary>Source only.</summary>
    TranslateOnly = 8,
}

/// <summary>A hint on the compiler. None is ever started.</summary>
[Flags]
public enum eGPUCompiler
{
    /// <summary>No compiler.</summary>
    None = 0,

    /// <summary>NVIDIA's.</summary>
    CudaNvcc = 1,

    /// <summary>Any.</summary>
    All = 255,
}

/// <summary>A program's choice between the Emulator and CUDA.</summary>
public enum eCudafyQuickMode
{
    /// <summary>The Emulator.</summary>
    CudaEmulate = 0,

    /// <summary>An NVIDIA GPU.</summary>
    Cuda = 1,
}
