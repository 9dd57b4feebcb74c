using Cilica;

namespace Cudafy.Host;

/// <summary>Finds devices. The environment variable <c>CILICA_DEVICE</c> overrides every choice made here.</summary>
public static class CudafyHost
{
    private static readonly List<GPGPU> Opened = [];

    /// <summary>Gives the one object for a device, and makes a new one after that is disposed.</summary>
    /// <exception cref="CudafyHostException">The device is absent. The message says why.</exception>
    public static GPGPU GetDevice(eGPUType type = eGPUType.Cuda, int deviceId = 0)
    {
        lock (Opened)
        {
            Opened.RemoveAll(gpu => gpu.IsDisposed);
            if (Opened.Find(gpu => gpu.Type == type && gpu.DeviceId == deviceId) is GPGPU known)
                return known;

            // Emulators of any number exist on demand.
            Device device = Errors.Guard(() => Device.Get(KindOf(type), type == eGPUType.Emulator ? 0 : deviceId));
            GPGPU created = type switch
            {
                eGPUType.Cuda => new CudaGPU(device, deviceId),
                eGPUType.OpenCL => new OpenCLDevice(device, deviceId),
                _ => new EmulatedGPU(device, deviceId),
            };
            Opened.Add(created);
            return created;
        }
    }

    /// <inheritdoc cref="GetDevice(eGPUType, int)"/>
    public static GPGPU GetDevice(eArchitecture arch, int deviceId = 0) =>
        GetDevice(CompilerHelper.GetGPUType(arch), deviceId);

    /// <summary>Counts the devices of a kind. A missing driver has none.</summary>
    public static int GetDeviceCount(eGPUType type) => DevicesOf(type).Count;

    /// <summary>Describes each device of a kind. Every property is filled in, advanced or not.</summary>
    public static IEnumerable<GPGPUProperties> GetDeviceProperties(eGPUType type, bool useAdvanced = true) =>
        [.. DevicesOf(type).Select((device, id) => new GPGPUProperties(device, id))];

    private static IReadOnlyList<Device> DevicesOf(eGPUType type) => Errors.Guard(() => Device.OfKind(KindOf(type)));

    private static DeviceKind KindOf(eGPUType type) => type switch
    {
        eGPUType.Emulator => DeviceKind.Cpu,
        eGPUType.Cuda => DeviceKind.Cuda,
        eGPUType.OpenCL => DeviceKind.OpenCL,
        _ => throw new CudafyHostException($"{type} is no kind of device. Use Emulator, Cuda or OpenCL."),
    };
}
