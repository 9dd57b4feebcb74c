using static Cilica.Interop.cilica_device_flag;

namespace Cilica;

/// <summary>The way in which a device is driven.</summary>
public enum DeviceKind
{
    /// <summary>Any device, best first: GPUs, the built-in CPU device, other OpenCL devices.</summary>
    Any = cilica_device_kind.CILICA_DEVICE_ANY,

    /// <summary>An NVIDIA GPU, through its display driver.</summary>
    Cuda = cilica_device_kind.CILICA_DEVICE_CUDA,

    /// <summary>A device with an OpenCL driver.</summary>
    OpenCL = cilica_device_kind.CILICA_DEVICE_OPENCL,

    /// <summary>The built-in CPU device, which is always present.</summary>
    Cpu = cilica_device_kind.CILICA_DEVICE_CPU,

    /// <summary>For debugging: runs the .NET method itself, one thread at a time. It is never chosen unasked.</summary>
    Emulator = -1,
}

/// <summary>The features and limits of a device.</summary>
public sealed class DeviceProperties
{
    private readonly cilica_device_properties native;

    internal unsafe DeviceProperties(cilica_device_properties native)
    {
        this.native = native;
        Platform = Utf8.Decode(native.platform);
        DriverVersion = Utf8.Decode(native.driver_version);
    }

    /// <summary>The name of the software that drives the device.</summary>
    public string Platform { get; }

    /// <summary>The driver's version, in its vendor's words.</summary>
    public string DriverVersion { get; }

    /// <summary>The compute capability or the OpenCL version. 0.0 on the CPU device.</summary>
    public Version Version => new((int)native.version_major, (int)native.version_minor);

    /// <summary>Whether the device is a graphics processor.</summary>
    public bool IsGpu => Has(CILICA_DEVICE_IS_GPU);

    /// <summary>Whether kernels can use <see cref="double"/>.</summary>
    public bool HasDouble => Has(CILICA_DEVICE_HAS_FLOAT64);

    /// <summary>Whether <see cref="Atomic"/> works on 64-bit values.</summary>
    public bool HasInt64Atomics => Has(CILICA_DEVICE_HAS_INT64_ATOMICS);

    /// <summary>Whether <see cref="float"/> arithmetic gives the same bits as .NET's.</summary>
    public bool HasExactSingle => Has(CILICA_DEVICE_HAS_EXACT_FLOAT32);

    /// <summary>Whether the device's memory is the host's.</summary>
    public bool SharesHostMemory => Has(CILICA_DEVICE_SHARES_HOST_MEMORY);

    /// <summary>The size of the device's memory.</summary>
    public long MemoryBytes => (long)native.memory_bytes;

    /// <summary>The size of the largest array.</summary>
    public long MaxArrayBytes => (long)native.max_buffer_bytes;

    /// <summary>The most shared memory that a block can have.</summary>
    public int SharedBytesPerBlock => (int)native.shared_bytes_per_block;

    /// <summary>The most threads that a block can have. A kernel's own limit can be lower.</summary>
    public int MaxThreadsPerBlock => (int)native.max_threads_per_block;

    /// <summary>The most threads in each dimension of a block.</summary>
    public Dim3 MaxBlock => Dim3.FromNative(native.max_block);

    /// <summary>The most blocks in each dimension of a grid.</summary>
    public Dim3 MaxGrid => Dim3.FromNative(native.max_grid);

    /// <summary>The number of threads in a warp.</summary>
    public int WarpSize => (int)native.warp_size;

    /// <summary>The number of multiprocessors, compute units or cores.</summary>
    public int ProcessorCount => (int)native.processor_count;

    /// <summary>The clock rate, or 0 when it is unknown.</summary>
    public int ClockKilohertz => (int)native.clock_khz;

    private bool Has(cilica_device_flag flag) => (native.flags & (uint)flag) != 0;
}
