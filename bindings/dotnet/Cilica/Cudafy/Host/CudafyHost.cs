using Cilica;

namespace Cudafy.Host;

/// <summary>Finds devices. The environment variable <c>CILICA_DEVICE</c> overrides every choice made here.</summary>
public static class CudafyHost
{
    // CUDAfy has no name for the built-in CPU device, so it goes by a number that no Emulator has.
    private const int CpuId = -1;

    private static readonly List<GPGPU> Opened = [];

    /// <summary>Gives the one object for a device, and makes a new one after that is disposed.</summary>
    /// <exception cref="CudafyHostException">The device is absent. The message says why.</exception>
    public static GPGPU GetDevice(eGPUType type = eGPUType.Cuda, int deviceId = 0)
    {
        lock (Opened)
        {
            if (Find(type, deviceId) is GPGPU known)
            {
                known.SetCurrentContext();
                return known;
            }
            GPGPU created = type switch
            {
                eGPUType.Cuda => new CudaGPU(deviceId),
                eGPUType.OpenCL => new OpenCLDevice(deviceId),
                eGPUType.Emulator => new EmulatedGPU(deviceId),
                _ => throw NoSuchType(type),
            };
            Opened.Add(created);
            return created;
        }
    }

    /// <inheritdoc cref="GetDevice(eGPUType, int)"/>
    public static GPGPU GetDevice(eArchitecture arch, int deviceId = 0) =>
        GetDevice(CompilerHelper.GetGPUType(arch), deviceId);

    /// <summary>Gives the one object for a device of the Cilica API, such as the built-in CPU device.</summary>
    public static GPGPU GetDevice(Device device) => Errors.NotNull(device, "device").Kind switch
    {
        DeviceKind.Cuda => GetDevice(eGPUType.Cuda, device.Index),
        DeviceKind.OpenCL => GetDevice(eGPUType.OpenCL, device.Index),
        DeviceKind.Cpu => GetDevice(eGPUType.Emulator, CpuId),
        _ => GetDevice(eGPUType.Emulator),
    };

    /// <inheritdoc cref="GetDevice(eGPUType, int)"/>
    [Obsolete("Use GetDevice.")]
    public static GPGPU GetGPGPU(eGPUType type, int deviceId = 0) => GetDevice(type, deviceId);

    /// <summary>Disposes the object for a device, if there is one, and makes a new one.</summary>
    public static GPGPU CreateDevice(eGPUType type, int deviceId = 0)
    {
        lock (Opened)
        {
            Find(type, deviceId)?.Dispose();
            return GetDevice(type, deviceId);
        }
    }

    /// <summary>Whether there is an object for a device.</summary>
    public static bool DeviceCreated(eGPUType type, int deviceId = 0)
    {
        lock (Opened)
            return Find(type, deviceId) != null;
    }

    /// <summary>Disposes a device's object.</summary>
    /// <returns>Whether it was the one that <see cref="GetDevice(eGPUType, int)"/> gave.</returns>
    public static bool RemoveDevice(GPGPU gpu)
    {
        Errors.NotNull(gpu, "device").Dispose();
        lock (Opened)
            return Opened.Remove(gpu);
    }

    /// <summary>Disposes every device's object.</summary>
    /// <returns>How many there were.</returns>
    public static int ClearDevices()
    {
        lock (Opened)
            return Opened.FindAll(gpu => !gpu.IsDisposed).Count(RemoveDevice);
    }

    /// <summary>Frees the device and host memory of every device's object.</summary>
    public static void ClearAllDeviceMemories()
    {
        lock (Opened)
        {
            foreach (GPGPU gpu in Opened)
            {
                gpu.FreeAll();
                gpu.HostFreeAll();
            }
        }
    }

    /// <summary>Counts the devices of a kind. A missing driver has none.</summary>
    public static int GetDeviceCount(eGPUType type) => DevicesOf(type).Count;

    /// <summary>Describes each device of a kind.</summary>
    public static IEnumerable<GPGPUProperties> GetDeviceProperties(eGPUType type, bool useAdvanced = true) =>
        [.. DevicesOf(type).Select((device, id) => new GPGPUProperties(device, type, id, useAdvanced))];

    // Emulators of any number exist on demand.
    internal static Device Open(eGPUType type, int deviceId) => Errors.Guard(() => type == eGPUType.Emulator
        ? Device.Get(deviceId == CpuId ? DeviceKind.Cpu : DeviceKind.Emulator)
        : Device.GetToUse(KindOf(type), deviceId));

    private static GPGPU? Find(eGPUType type, int deviceId)
    {
        Opened.RemoveAll(gpu => gpu.IsDisposed);
        return Opened.Find(gpu => gpu.Type == type && gpu.DeviceId == deviceId);
    }

    private static IReadOnlyList<Device> DevicesOf(eGPUType type) => Errors.Guard(() => Device.OfKind(KindOf(type)));

    private static DeviceKind KindOf(eGPUType type) => type switch
    {
        eGPUType.Emulator => DeviceKind.Emulator,
        eGPUType.Cuda => DeviceKind.Cuda,
        eGPUType.OpenCL => DeviceKind.OpenCL,
        _ => throw NoSuchType(type),
    };

    private static CudafyHostException NoSuchType(eGPUType type) =>
        new($"{type} is no kind of device. Use Emulator, Cuda or OpenCL.");
}
