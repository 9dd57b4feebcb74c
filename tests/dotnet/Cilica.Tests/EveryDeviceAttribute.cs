using System.Reflection;
using System.Runtime.CompilerServices;
using Cudafy.Host;
using Xunit.Sdk;
using Xunit.v3;

// A device reports a fault to whoever waits next, so tests that share one cannot overlap.
[assembly: Parallelization(Mode = ParallelMode.None)]

namespace Cilica.Tests;

/// <summary>Runs a theory on each device present, and on the Emulator.</summary>
public sealed class EveryDeviceAttribute : DataAttribute
{
    /// <summary>Why the theory does not apply to the Emulator, if it does not.</summary>
    public string? NotEmulatorBecause { get; set; }

    public override bool SupportsDiscoveryEnumeration() => false;

    public override ValueTask<IReadOnlyCollection<ITheoryDataRow>> GetData(
        MethodInfo testMethod, DisposalTracker disposalTracker) => new(
        [
            .. Device.All
                .Union(Device.OfKind(DeviceKind.Emulator))
                .Where(device => device.Kind != DeviceKind.Emulator || NotEmulatorBecause is null)
                .Select(device => new TheoryDataRow<Device>(device)),
        ]);
}

/// <summary>A test of the Emulator beside other devices, which CILICA_DEVICE would hide.</summary>
public sealed class EmulatorFactAttribute : FactAttribute
{
    public EmulatorFactAttribute([CallerFilePath] string? file = null, [CallerLineNumber] int line = -1)
        : base(file, line)
    {
        if (!string.IsNullOrEmpty(Environment.GetEnvironmentVariable("CILICA_DEVICE")))
            Skip = "CILICA_DEVICE leaves only one device.";
    }
}

internal static class DeviceExtensions
{
    public static GPGPU OpenAsCudafy(this Device device) => CudafyHost.GetDevice(device);
}
