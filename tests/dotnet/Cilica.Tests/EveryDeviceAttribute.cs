using System.Reflection;
using Cudafy;
using Cudafy.Host;
using Xunit.Sdk;

// A device reports a fault to whoever waits next, so tests that share one cannot overlap.
[assembly: CollectionBehavior(DisableTestParallelization = true)]

namespace Cilica.Tests;

/// <summary>Runs a theory on each device present.</summary>
public sealed class EveryDeviceAttribute : DataAttribute
{
    public override IEnumerable<object[]> GetData(MethodInfo testMethod) =>
        Device.All.Select(device => new object[] { device });
}

internal static class DeviceExtensions
{
    public static GPGPU OpenAsCudafy(this Device device) => CudafyHost.GetDevice(
        device.Kind switch
        {
            DeviceKind.Cuda => eGPUType.Cuda,
            DeviceKind.OpenCL => eGPUType.OpenCL,
            _ => eGPUType.Emulator,
        },
        Device.OfKind(device.Kind).ToList().IndexOf(device));
}
