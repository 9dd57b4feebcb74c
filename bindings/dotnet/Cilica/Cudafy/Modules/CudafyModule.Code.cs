using Cilica;
using Cudafy.Compilers;

namespace Cudafy;

public partial class CudafyModule
{
    private readonly eLanguage language = CudafyModes.Language;
    private string? editedSource;

    /// <summary>The generated code of each kernel in turn, for reading: PTX, or OpenCL C.</summary>
    /// <remarks>Kernels run from their IL, so a module whose code was set to anything else is refused.</remarks>
    public string SourceCode
    {
        get => editedSource ?? Generate(Kernels, language);
        set => editedSource = value == Generate(Kernels, language) ? null : value;
    }

    /// <inheritdoc cref="SourceCode"/>
    [Obsolete("Use SourceCode.")]
    public string CudaSourceCode
    {
        get => SourceCode;
        set => SourceCode = value;
    }

    /// <summary>The PTX for a typical GPU. Null for an empty module.</summary>
    public PTXModule? PTX
    {
        get
        {
            Dictionary<string, Kernel> kernels = Kernels;
            return HasPTX ? new PTXModule(() => Generate(kernels, eLanguage.Cuda)) : null;
        }
    }

    /// <summary>Holds <see cref="PTX"/>, if there is any.</summary>
    public PTXModule[] PTXModules => PTX is PTXModule ptx ? [ptx] : [];

    /// <summary>Always null: the driver makes machine code when the module is loaded.</summary>
    public BinaryModule? Binary => BinaryModules.FirstOrDefault();

    /// <summary>Always empty.</summary>
    public BinaryModule[] BinaryModules { get; } = [];

    /// <summary>Whether the module has a kernel.</summary>
    public bool HasPTX => Kernels.Count > 0;

    /// <inheritdoc cref="HasPTX"/>
    public bool HasSuitablePTX => HasPTX;

    /// <summary>Hints, which nothing reads.</summary>
    public List<CompilerOptions> CompilerOptionsList { get; private set; } = [];

    /// <summary>Always empty: no compiler is started.</summary>
    public string CompilerOutput { get; set; } = "";

    /// <inheritdoc cref="CompilerOutput"/>
    public string CompilerArguments { get; set; } = "";

    /// <summary>A hint. Line numbers come from the assembly's portable PDB, whenever there is one.</summary>
    public bool GenerateDebug { get; set; }

    /// <summary>A hint, in milliseconds.</summary>
    public int TimeOut { get; set; } = CompileProperties.DefaultTimeOut;

    /// <summary>A hint. Compiling makes no temporary files.</summary>
    public string? WorkingDirectory { get; set; }

    /// <summary>A hint. Compiling opens no window.</summary>
    public bool SuppressWindow { get; set; } = true;

    /// <summary>Whether the module has a kernel: each serves every platform and architecture.</summary>
    public bool HasPTXForPlatform(ePlatform platform, eArchitecture arch = eArchitecture.Unknown) => HasPTX;

    /// <inheritdoc cref="HasPTXForPlatform"/>
    public bool HasProgramModuleForPlatform(ePlatform platform, eArchitecture arch = eArchitecture.Unknown) => HasPTX;

    /// <summary>Always false: the driver makes machine code when the module is loaded.</summary>
    public bool HasBinaryForPlatform(ePlatform platform, eArchitecture arch = eArchitecture.Unknown) => Binary != null;

    /// <summary>Only checks that the module can be loaded: it is compiled for each device that loads it.</summary>
    /// <exception cref="CudafyCompileException">The module is empty, or its source code was edited.</exception>
    public void Compile(params CompileProperties[] props)
    {
        CheckSourceIsUnedited();
        if (!HasPTX)
            throw new CudafyCompileException($"The module {Name} is empty. Get one from CudafyTranslator.Cudafy.");
    }

    /// <inheritdoc cref="Compile(CompileProperties[])"/>
    /// <returns>The <see cref="CompilerOutput"/>.</returns>
    public string Compile(
        eGPUCompiler mode,
        bool deleteGeneratedCode = false,
        eCudafyCompileMode compileMode = eCudafyCompileMode.Default)
    {
        Compile();
        return CompilerOutput;
    }

    internal void CheckSourceIsUnedited()
    {
        if (editedSource != null)
        {
            throw new CudafyCompileException(
                $"The SourceCode of the module {Name} was changed, but kernels run from their .NET methods, and no "
                + "CUDA C is compiled. Make the change in the methods.");
        }
    }

    private static string Generate(Dictionary<string, Kernel> kernels, eLanguage language) => Errors.Guard(() =>
        string.Join(
            "\n",
            kernels.Values.Select(each => language == eLanguage.Cuda ? each.GetPtx() : each.GetOpenCLSource())));
}
