namespace Cudafy;

/// <summary>What an architecture implies.</summary>
public static class CompilerHelper
{
    private const eArchitecture OpenCLBit = (eArchitecture)32768;

    /// <summary>Gathers settings. An unknown architecture follows <see cref="CudafyModes.Language"/>.</summary>
    public static CompileProperties Create(
        ePlatform platform = ePlatform.Auto, eArchitecture arch = eArchitecture.sm_20,
        eCudafyCompileMode mode = eCudafyCompileMode.Default, string? workingDir = null, bool debugInfo = false)
    {
        if (arch == eArchitecture.Unknown)
            arch = CudafyModes.Language == eLanguage.OpenCL ? eArchitecture.OpenCL : eArchitecture.sm_20;
        return new CompileProperties
        {
            Platform = platform,
            Architecture = arch,
            CompileMode = mode,
            WorkingDirectory = workingDir ?? Environment.CurrentDirectory,
            GenerateDebugInfo = debugInfo,
        };
    }

    /// <summary>The language of an architecture's code.</summary>
    public static eLanguage GetLanguage(eArchitecture arch) =>
        (arch & OpenCLBit) != 0 ? eLanguage.OpenCL : eLanguage.Cuda;

    /// <summary>The kind of device that has an architecture.</summary>
    public static eGPUType GetGPUType(eArchitecture arch)
    {
        if (arch == eArchitecture.Emulator)
            return eGPUType.Emulator;
        return GetLanguage(arch) == eLanguage.OpenCL ? eGPUType.OpenCL : eGPUType.Cuda;
    }
}
