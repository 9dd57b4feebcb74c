namespace Cudafy;

/// <summary>A place for a program to keep its choice of device.</summary>
public static class CudafyModes
{
    /// <summary>The kind of device that the program passes to <see cref="Host.CudafyHost"/>.</summary>
    public static eGPUType Target = eGPUType.Cuda;

    /// <summary>The language of the <see cref="CudafyModule.SourceCode"/> of modules translated from now on.</summary>
    public static eLanguage Language;

    /// <summary>The architecture that the program passes to <see cref="Translator.CudafyTranslator"/>.</summary>
    public static eArchitecture Architecture;

    /// <summary>A hint.</summary>
    public static eGPUCompiler Compiler = eGPUCompiler.CudaNvcc;

    /// <summary>A hint.</summary>
    public static eCudafyQuickMode Mode = eCudafyQuickMode.Cuda;

    /// <summary>The device number that the program passes to <see cref="Host.CudafyHost"/>.</summary>
    public static int DeviceId { get; set; }
}
