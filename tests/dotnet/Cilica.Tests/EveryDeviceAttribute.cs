using System.Reflection;
using Cudafy.Host;
using Xunit.Sdk;

// A device reports a fault to whoever waits next, so tests that share one cannot overlap.
[assembly: CollectionBehavior(DisableTestParallelization = true)]

namespace Cilica.Tests;

/// <summary>Runs a theory on each device present, and on the Emulator.</summary>
public sealed class EveryDeviceAttribute : DataAttribute
{
    /// <summary>Why the theory does not apply to the Emulator, if it does not.</summary>
    public string? NotEmulatorBecause { get; set; }

    public override IEnumerable<object[]> GetData(MethodInfo testMethod) => Device.All
        .Union(Device.OfKind(DeviceKind.Emulator))
        .Where(device => device.Kind != DeviceKind.Emulator || NotEmulatorBecause is null)
        .Select(device => new object[] { device });
}

/// <summary>A test of the Emulator beside other devices, which CILICA_DEVICE would hide.</summary>
public sealed class EmulatorFactAttribute : FactAttribute
{
    public EmulatorFactAttribute()
    {
        if (!string.IsNullOrEmpty(Environment.GetEnvironmentVariable("CILICA_DEVICE")))
            Skip = "CILICA_DEVICE leaves only one device.";
    }
}

internal static class DeviceExtensions
{
    public static GPGPU OpenAsCudafy(this Device device) => CudafyHost.GetDevice(device);
}
