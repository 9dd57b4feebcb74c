namespace Cilica.Tests;

public sealed class DeviceTests
{
    [Fact]
    public void DefaultIsTheFirstOfAll() => Assert.Same(Device.All[0], Device.Default);

    [Theory, EveryDevice]
    public void DescribesItself(Device device)
    {
        Assert.Same(device, Device.Get(device.Kind, device.Index));
        Assert.NotEmpty(device.Name);
        Assert.Contains(device.Name, Device.Report(device.Kind));
        Assert.InRange(device.Properties.MaxThreadsPerBlock, 64, 1 << 16);
        Assert.InRange(device.FreeMemoryBytes, 1, device.Properties.MemoryBytes);
    }

    [Fact]
    public void NegativeIndexIsRefused() =>
        Assert.Throws<ArgumentOutOfRangeException>(() => Device.Get(DeviceKind.Cpu, -1));

    [Theory]
    [InlineData("cpu", "Cpu", "Emulator")]
    [InlineData("emulator", "Emulator", "Emulator")]
    [InlineData("opencl", "OpenCL", "OpenCL12")]
    [InlineData("opencl:0", "OpenCL", "OpenCL12")]
    public void EnvironmentOverridesEveryChoice(string setting, string kind, string architecture)
    {
        string[] lines = ChildProcess.Describe(("CILICA_DEVICE", setting));
        Assert.Contains($"default: {kind}", lines);
        Assert.Contains("all: 1", lines);
        foreach (string type in new[] { "Cuda", "OpenCL", "Emulator" })
        {
            Assert.Contains($"{type} count: 1", lines);
            Assert.Contains($"{type} device: {architecture}", lines);
        }
    }

    [Theory]
    [InlineData("quantum")]
    [InlineData("opencl:99")]
    public void BadEnvironmentIsNamed(string setting)
    {
        string line = ChildProcess.Describe(("CILICA_DEVICE", setting))[0];
        Assert.Contains("Exception", line);
        Assert.Contains("CILICA_DEVICE", line);
        Assert.Contains(setting, line);
    }

    [Fact]
    public void WithoutDriversThereIsStillTheCpu()
    {
        DirectoryInfo noVendors = Directory.CreateTempSubdirectory();
        string[] lines = ChildProcess.Describe(
            ("CILICA_DEVICE", null), ("CUDA_VISIBLE_DEVICES", ""), ("OCL_ICD_FILENAMES", null),
            ("OCL_ICD_VENDORS", noVendors.FullName));
        noVendors.Delete();

        Assert.Contains("default: Cpu", lines);
        Assert.Contains("Cuda count: 0", lines);
        Assert.Contains("OpenCL count: 0", lines);
        Assert.Contains(lines, line => line.StartsWith("Cuda device: CudafyHostException", StringComparison.Ordinal)
            && line.Contains("no cuda device 0", StringComparison.Ordinal));
    }
}
