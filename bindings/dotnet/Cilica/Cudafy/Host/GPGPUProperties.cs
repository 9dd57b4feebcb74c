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

    /// <summary>64 KB, as on every CUDA device. Constant arrays are ordinary ones, and may be larger.</summary>
    public int TotalConstantMemory => 65_536;

    /// <summary>The size of the largest array, up to what an int holds. Rows have no padding.</summary>
    public int MemoryPitch => (int)Math.Min(device.Properties.MaxArrayBytes, int.MaxValue);

    /// <summary>The registers that a block can use. 0 except on CUDA.</summary>
    public int RegistersPerBlock => Read(CudaAttribute.RegistersPerBlock);

    /// <summary>The threads that a multiprocessor can hold. Except on CUDA, those of one block.</summary>
    public int MaxThreadsPerMultiProcessor => IsCuda ? Read(CudaAttribute.ThreadsPerProcessor) : MaxThreadsPerBlock;

    /// <summary>Always true: copies and kernels can be queued on several streams.</summary>
    public bool DeviceOverlap => true;

    /// <summary>1 if kernels of several streams can run at once. 0 except on CUDA.</summary>
    public int ConcurrentKernels => Read(CudaAttribute.ConcurrentKernels);

    /// <summary>The copies that can run beside a kernel. 0 except on CUDA.</summary>
    public int AsynchEngineCount => Read(CudaAttribute.CopyEngines);

    /// <summary>Always false: kernels are not given the memory of HostAllocate.</summary>
    public bool CanMapHostMemory => false;

    /// <summary>In bytes. 0 except on CUDA. Kernels have no textures.</summary>
    public int TextureAlignment => Read(CudaAttribute.TextureAlignment);

    /// <summary>The driver's number for who may use the device. 0, for anyone, except on CUDA.</summary>
    public int ComputeMode => Read(CudaAttribute.ComputeMode);

    /// <summary>0 except on CUDA.</summary>
    public int PciBusID => Read(CudaAttribute.PciBus);

    /// <summary>0 except on CUDA.</summary>
    public int PciDeviceID => Read(CudaAttribute.PciDevice);

    /// <summary>Whether a display limits how long a kernel may run. False except on CUDA.</summary>
    public bool KernelExecTimeoutEnabled => Read(CudaAttribute.HasTimeout) != 0;

    /// <summary>Whether memory errors are corrected. False except on CUDA.</summary>
    public bool ECCEnabled => Read(CudaAttribute.HasEcc) != 0;

    /// <summary>Whether NVIDIA's TCC driver is in use.</summary>
    public bool HighPerformanceDriver => Read(CudaAttribute.HasTccDriver) != 0;

    private bool IsCuda => device.Kind == DeviceKind.Cuda;

    private unsafe int Read(CudaAttribute attribute) => Errors.Guard(() =>
    {
        int value;
        cilica_device_get_cuda_attribute(device.Handle, (uint)attribute, &value).Check();
        return value;
    });

    // The numbers of CUdevice_attribute.
    private enum CudaAttribute
    {
        RegistersPerBlock = 12,
        TextureAlignment = 14,
        HasTimeout = 17,
        ComputeMode = 20,
        ConcurrentKernels = 31,
        HasEcc = 32,
        PciBus = 33,
        PciDevice = 34,
        HasTccDriver = 35,
        ThreadsPerProcessor = 39,
        CopyEngines = 40,
    }
}
