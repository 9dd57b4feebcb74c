using Cilica;

namespace Cudafy.Host;

/// <summary>A device, with the modules loaded on it and the memory allocated there. Any thread may use it.</summary>
public abstract partial class GPGPU : IDisposable
{
    private readonly object gate = new();
    private readonly Device device;

    private protected GPGPU(Device device, eGPUType type, int deviceId)
    {
        this.device = device;
        Type = type;
        DeviceId = deviceId;
    }

    /// <summary>The number by which the device was asked for.</summary>
    public int DeviceId { get; }

    /// <summary>Whether <see cref="Dispose"/> has been called.</summary>
    public bool IsDisposed { get; private set; }

    /// <inheritdoc cref="Device.FreeMemoryBytes"/>
    public ulong FreeMemory => (ulong)Errors.Guard(() => Device.FreeMemoryBytes);

    /// <inheritdoc cref="DeviceProperties.MemoryBytes"/>
    public ulong TotalMemory => (ulong)Device.Properties.MemoryBytes;

    internal eGPUType Type { get; }

    private Device Device => IsDisposed
        ? throw new CudafyHostException("The device object has been disposed. CudafyHost.GetDevice gives a new one.")
        : device;

    /// <summary>Describes the device. Every property is filled in, advanced or not.</summary>
    public GPGPUProperties GetDeviceProperties(bool useAdvanced = true) => new(Device, DeviceId);

    /// <summary>The newest named architecture that the device has.</summary>
    public eArchitecture GetArchitecture()
    {
        Version version = Device.Properties.Version;
        int capability = (10 * version.Major) + version.Minor;
        return Device.Kind switch
        {
            DeviceKind.Cuda => Enumerable.Range((int)eArchitecture.sm_10, capability - 9)
                .Select(value => (eArchitecture)value)
                .Last(arch => Enum.IsDefined(typeof(eArchitecture), arch)),
            DeviceKind.OpenCL => eArchitecture.OpenCL12,
            _ => eArchitecture.Emulator,
        };
    }

    /// <summary>Waits until everything launched on the device has finished.</summary>
    /// <exception cref="CudafyHostException">A kernel faulted.</exception>
    public void Synchronize() => Errors.Guard(Device.Synchronize);

    /// <summary>Frees the memory and unloads the modules.</summary>
    public void Dispose()
    {
        lock (gate)
        {
            IsDisposed = true;
            FreeAll();
            UnloadModules();
        }
        GC.SuppressFinalize(this);
    }
}

/// <summary>The device given for <see cref="eGPUType.Cuda"/>.</summary>
public sealed class CudaGPU : GPGPU
{
    internal CudaGPU(Device device, int deviceId) : base(device, eGPUType.Cuda, deviceId) { }
}

/// <summary>The device given for <see cref="eGPUType.OpenCL"/>.</summary>
public sealed class OpenCLDevice : GPGPU
{
    internal OpenCLDevice(Device device, int deviceId) : base(device, eGPUType.OpenCL, deviceId) { }
}

/// <summary>The device given for <see cref="eGPUType.Emulator"/>: the built-in CPU device.</summary>
public sealed class EmulatedGPU : GPGPU
{
    internal EmulatedGPU(Device device, int deviceId) : base(device, eGPUType.Emulator, deviceId) { }
}
