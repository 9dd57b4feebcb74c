namespace Cudafy;

/// <summary>What an architecture implies.</summary>
public static class CompilerHelper
{
    private const eArchitecture OpenCLBit = (eArchitecture)32768;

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
