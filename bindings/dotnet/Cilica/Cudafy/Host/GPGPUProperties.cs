using Cilica;

namespace Cudafy.Host;

/// <summary>The features and limits of a device.</summary>
public class GPGPUProperties
{
    private readonly Device device;

    internal GPGPUProperties(Device device, int deviceId)
    {
        this.device = device;
        DeviceId = deviceId;
    }

    /// <summary>The number to pass to <see cref="CudafyHost.GetDevice(eGPUType, int)"/>.</summary>
    public int DeviceId { get; }

    /// <inheritdoc cref="Device.Name"/>
    public string Name => device.Name;

    /// <inheritdoc cref="DeviceProperties.Platform"/>
    public string PlatformName => device.Properties.Platform;

    /// <inheritdoc cref="DeviceProperties.Version"/>
    public Version Capability => device.Properties.Version;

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

    /// <summary>Whether this is the built-in CPU device.</summary>
    public bool IsSimulated => device.Kind == DeviceKind.Cpu;
}
