using System.Globalization;
using System.Text.RegularExpressions;
using Cilica;

namespace Cudafy.Host;

/// <summary>A device, with the modules loaded on it and the memory allocated there. Any thread may use it.</summary>
public abstract partial class GPGPU : IDisposable
{
    private readonly object gate = new();
    private readonly Device device;

    private protected GPGPU(eGPUType type, int deviceId)
    {
        device = CudafyHost.Open(type, deviceId);
        Type = type;
        DeviceId = deviceId;
        SetCurrentContext();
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

    internal Device Device => IsDisposed
        ? throw new CudafyHostException("The device object has been disposed. CudafyHost.GetDevice gives a new one.")
        : device;

    /// <summary>Describes the device.</summary>
    public GPGPUProperties GetDeviceProperties(bool useAdvanced = true) => new(Device, Type, DeviceId, useAdvanced);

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

    /// <summary>The driver's version as 1000 times its major number plus 10 times its minor, or 0.</summary>
    public int GetDriverVersion()
    {
        Match version = Regex.Match(Device.Properties.DriverVersion, "([0-9]{1,5})[.]([0-9]{1,5})");
        int Part(int group) => int.Parse(version.Groups[group].Value, CultureInfo.InvariantCulture);
        return version.Success ? 1000 * Part(1) + 10 * Part(2) : 0;
    }

    /// <summary>Frees the memory and the streams, and unloads the modules.</summary>
    public void Dispose()
    {
        lock (gate)
        {
            IsDisposed = true;
            ReleaseStreams();
            FreeAll();
            HostFreeAll();
            UnloadModules();
        }
        GC.SuppressFinalize(this);
    }
}

/// <summary>The device given for <see cref="eGPUType.Cuda"/>.</summary>
/// <param name="deviceId">The device's number among those of its kind.</param>
public sealed class CudaGPU(int deviceId = 0) : GPGPU(eGPUType.Cuda, deviceId)
{
    /// <summary>Counts the devices of this kind.</summary>
    public static int GetDeviceCount() => CudafyHost.GetDeviceCount(eGPUType.Cuda);
}

/// <summary>The device given for <see cref="eGPUType.OpenCL"/>.</summary>
/// <param name="deviceId">The device's number among those of its kind.</param>
public sealed class OpenCLDevice(int deviceId = 0) : GPGPU(eGPUType.OpenCL, deviceId)
{
    /// <summary>Counts the devices of this kind.</summary>
    public static int GetDeviceCount() => CudafyHost.GetDeviceCount(eGPUType.OpenCL);
}

/// <summary>The device given for <see cref="eGPUType.Emulator"/>, which runs the .NET methods themselves.</summary>
/// <param name="deviceId">The device's number among those of its kind.</param>
public sealed class EmulatedGPU(int deviceId = 0) : GPGPU(eGPUType.Emulator, deviceId)
{
    /// <summary>Counts the devices of this kind.</summary>
    public static int GetDeviceCount() => CudafyHost.GetDeviceCount(eGPUType.Emulator);
}
