namespace Cudafy.Translator;

public static partial class CudafyTranslator
{
    /// <summary>A hint. Translating makes no temporary files.</summary>
    public static string? WorkingDirectory { get; set; }

    /// <summary>A hint, in milliseconds.</summary>
    public static int TimeOut { get; set; } = CompileProperties.DefaultTimeOut;

    /// <summary>A hint. Line numbers come from the assembly's portable PDB, whenever there is one.</summary>
    public static bool GenerateDebug { get; set; }

    /// <summary>A hint. Translating makes no temporary files.</summary>
    public static bool DeleteTempFiles { get; set; } = true;

    /// <summary>A hint. Objects of classes cannot go to a device either way.</summary>
    public static bool AllowClasses { get; set; }

    /// <inheritdoc cref="Cudafy(Type[])"/>
    public static CudafyModule Cudafy(CompileProperties props, params Type?[] types) =>
        Cudafy(Errors.NotNull(props, "set of properties").Architecture, types);

    /// <inheritdoc cref="Cudafy(Type[])"/>
    public static CudafyModule Cudafy(IEnumerable<CompileProperties> props, params Type?[] types) => Cudafy(
        Errors.NotNull(props, "list of properties").FirstOrDefault()?.Architecture ?? eArchitecture.Unknown, types);

    /// <inheritdoc cref="Cudafy(Type[])"/>
    public static CudafyModule Translate(eArchitecture arch, params Type?[] types) => Cudafy(arch, types);
}
