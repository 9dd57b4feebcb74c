namespace Cudafy;

/// <summary>A kind of device.</summary>
public enum eGPUType
{
    /// <summary>The CPU device.</summary>
    Emulator = 0,

    /// <summary>An NVIDIA GPU.</summary>
    Cuda = 1,

    /// <summary>An OpenCL device.</summary>
    OpenCL = 2,
}

/// <summary>The language in which generated code is shown. A module runs on every device.</summary>
public enum eLanguage
{
    /// <summary>PTX.</summary>
    Cuda = 0,

    /// <summary>OpenCL C.</summary>
    OpenCL = 1,
}

/// <summary>A hint on the size of a pointer. Kernels always match the running process.</summary>
public enum ePlatform
{
    /// <summary>That of this process.</summary>
    Auto = 0,

    /// <summary>32 bits.</summary>
    x86 = 1,

    /// <summary>64 bits.</summary>
    x64 = 2,

    /// <summary>Both.</summary>
    All = 3,
}

/// <summary>What a marked member is.</summary>
public enum eCudafyType
{
    /// <summary>A kernel if it is a void method.</summary>
    Auto = 0,

    /// <summary>A helper that kernels call.</summary>
    Device = 1,

    /// <summary>A kernel.</summary>
    Global = 2,

    /// <summary>A struct that kernels use.</summary>
    Struct = 3,

    /// <summary>A static array that kernels read.</summary>
    Constant = 4,
}

/// <summary>A kind of device memory.</summary>
public enum eCudafyAddressSpace
{
    /// <summary>Not stated.</summary>
    None = 0,

    /// <summary>Seen by every thread.</summary>
    Global = 1,

    /// <summary>Read-only.</summary>
    Constant = 2,

    /// <summary>Seen by one block.</summary>
    Shared = 4,

    /// <summary>Seen by one thread.</summary>
    Private = 8,
}

/// <summary>A wish on inlining.</summary>
public enum eCudafyInlineMode
{
    /// <summary>No wish.</summary>
    Auto = 0,

    /// <summary>Keep the call.</summary>
    No = 1,

    /// <summary>Inline it.</summary>
    Force = 2,
}

/// <summary>A hint on the .cu file of a dummy.</summary>
public enum eCudafyDummyBehaviour
{
    /// <summary>It has one.</summary>
    Default = 0,

    /// <summary>It has none.</summary>
    SuppressInclude = 1,
}
