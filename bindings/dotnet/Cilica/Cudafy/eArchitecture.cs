namespace Cudafy;

/// <summary>A hint on the device. Kernels are always compiled for the device that runs them.</summary>
public enum eArchitecture : uint
{
    /// <summary>Not stated.</summary>
    Unknown = 0,

    /// <summary>The CPU device.</summary>
    Emulator = 8,

    /// <summary>Compute capability 1.0.</summary>
    sm_10 = 266,

    /// <summary>Compute capability 1.1.</summary>
    sm_11 = 267,

    /// <summary>Compute capability 1.2.</summary>
    sm_12 = 268,

    /// <summary>Compute capability 1.3.</summary>
    sm_13 = 269,

    /// <summary>Compute capability 2.0.</summary>
    sm_20 = 276,

    /// <summary>Compute capability 2.1.</summary>
    sm_21 = 277,

    /// <summary>Compute capability 3.0.</summary>
    sm_30 = 286,

    /// <summary>Compute capability 3.5.</summary>
    sm_35 = 291,

    /// <summary>Compute capability 3.7.</summary>
    sm_37 = 293,

    /// <summary>Compute capability 5.0.</summary>
    sm_50 = 306,

    /// <summary>Compute capability 5.2.</summary>
    sm_52 = 308,

    /// <summary>Compute capability 5.3.</summary>
    sm_53 = 309,

    /// <summary>Compute capability 6.0.</summary>
    sm_60 = 316,

    /// <summary>Compute capability 6.1.</summary>
    sm_61 = 317,

    /// <summary>Compute capability 6.2.</summary>
    sm_62 = 318,

    /// <summary>Compute capability 7.0.</summary>
    sm_70 = 326,

    /// <summary>Compute capability 7.2.</summary>
    sm_72 = 328,

    /// <summary>Compute capability 7.5.</summary>
    sm_75 = 331,

    /// <summary>OpenCL 1.0.</summary>
    OpenCL = 32778,

    /// <summary>OpenCL 1.1.</summary>
    OpenCL11 = 32779,

    /// <summary>OpenCL 1.2.</summary>
    OpenCL12 = 32780,
}
