using Cilica;

namespace Cudafy.Host;

/// <summary>The features and limits of a device.</summary>
public class GPGPUProperties
{
    private readonly Device device;
    private readonly eGPUType type;

    internal GPGPUProperties(Device device, eGPUType type, int deviceId, bool useAdvanced)
    {
        this.type = type;
        UseAdvanced = useAdvanced;
        this.device = device;
        DeviceId = deviceId;
    }

    /// <summary>The number to pass to <see cref="CudafyHost.GetDevice(eGPUType, int)"/>.</summary>
    public int DeviceId { get; }

    /// <inheritdoc cref="Device.Name"/>
    public string Name => device.Name;

    /// <inheritdoc cref="DeviceProperties.Platform"/>
    public string PlatformName => device.Properties.Platform;

    /// <summary>The compute capability or the OpenCL version. 0.1 for the Emulator.</summary>
    /// <remarks>
    /// A device that <c>CILICA_DEVICE</c> puts in place of a CUDA one gives 5.2, so that programs' feature tests pass.
    /// </remarks>
    public Version Capability => type switch
    {
        eGPUType.Cuda when !IsCuda => new Version(5, 2),
        _ when device.Properties.Version.Major == 0 => type == eGPUType.OpenCL ? new Version(1, 2) : new Version(0, 1),
        _ => device.Properties.Version,
    };

    /// <inheritdoc cref="DeviceProperties.MemoryBytes"/>
    public ulong TotalMemory => (ulong)device.Properties.MemoryBytes;

    /// <inheritdoc cref="DeviceProperties.MemoryBytes"/>
    public long TotalGlobalMem => device.Properties.MemoryBytes;

    /// <inheritdoc cref="DeviceProperties.SharedBytesPerBlock"/>
    public int SharedMemoryPerBlock => device.Properties.SharedBytesPerBlock;

    /// <inheritdoc cref="DeviceProperties.WarpSize"/>
    public int WarpSize => device.Properties.WarpSize;

    /// <inheritdoc cref="DeviceProperties.MaxThreadsPerBlock"/>
    public int MaxThreadsPerBlock => device.Properties.MaxThreadsPerBlock;

    /// <inheritdoc cref="DeviceProperties.MaxBlock"/>
    public dim3 MaxThreadsSize => dim3.From(device.Properties.MaxBlock);

    /// <inheritdoc cref="DeviceProperties.MaxGrid"/>
    public dim3 MaxGridSize => dim3.From(device.Properties.MaxGrid);

    /// <inheritdoc cref="DeviceProperties.ClockKilohertz"/>
    public int ClockRate => device.Properties.ClockKilohertz;

    /// <inheritdoc cref="DeviceProperties.ProcessorCount"/>
    public int MultiProcessorCount => device.Properties.ProcessorCount;

    /// <inheritdoc cref="DeviceProperties.SharesHostMemory"/>
    public bool Integrated => device.Properties.SharesHostMemory;

    /// <inheritdoc cref="DeviceProperties.HasDouble"/>
    public bool SupportsDoublePrecision => device.Properties.HasDouble;

    /// <summary>Whether this is the Emulator or the built-in CPU device.</summary>
    public bool IsSimulated => device.Kind is DeviceKind.Emulator or DeviceKind.Cpu;

    /// <summary>Whether advanced properties were asked for. It changes none of them.</summary>
    public bool UseAdvanced { get; }

    /// <summary>Not read from the driver: 64 KB. Constant arrays are ordinary ones, and may be larger.</summary>
    public int TotalConstantMemory => 65_536;

    /// <summary>The size of the largest array, up to what an int holds. Rows have no padding.</summary>
    public int MemoryPitch => (int)Math.Min(device.Properties.MaxArrayBytes, int.MaxValue);

    /// <summary>Not read from the driver: 65,536 on CUDA, as on nearly every such GPU, and otherwise 0.</summary>
    public int RegistersPerBlock => IsCuda ? 65_536 : 0;

    /// <summary>Not read from the driver: <see cref="MaxThreadsPerBlock"/>, which is a lower bound.</summary>
    public int MaxThreadsPerMultiProcessor => MaxThreadsPerBlock;

    /// <summary>Always true: copies and kernels can be queued on several streams.</summary>
    public bool DeviceOverlap => true;

    /// <summary>Not read from the driver: 1 on CUDA, and otherwise 0.</summary>
    public int ConcurrentKernels => IsCuda ? 1 : 0;

    /// <summary>Not read from the driver: 1 on CUDA, and otherwise 0.</summary>
    public int AsynchEngineCount => IsCuda ? 1 : 0;

    /// <summary>Always false: kernels are not given the memory of HostAllocate.</summary>
    public bool CanMapHostMemory => false;

    /// <summary>Not read from the driver: always 512. There are no textures.</summary>
    public int TextureAlignment => 512;

    /// <summary>Not read from the driver: always 0.</summary>
    public int ComputeMode => 0;

    /// <summary>Not read from the driver: always 0.</summary>
    public int PciBusID => 0;

    /// <summary>Not read from the driver: always 0.</summary>
    public int PciDeviceID => 0;

    /// <summary>Not read from the driver: always false.</summary>
    public bool KernelExecTimeoutEnabled => false;

    /// <summary>Not read from the driver: always false.</summary>
    public bool ECCEnabled => false;

    /// <summary>Not read from the driver: always false.</summary>
    public bool HighPerformanceDriver => false;

    private bool IsCuda => device.Kind == DeviceKind.Cuda;
}
