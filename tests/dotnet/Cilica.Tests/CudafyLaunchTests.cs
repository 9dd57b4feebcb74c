using Cudafy;
using Cudafy.DynamicParallelism;
using Cudafy.Host;
using Cudafy.Translator;

namespace Cilica.Tests;

public sealed class CudafyLaunchTests
{
    [Theory, EveryDevice]
    public void TypedLaunchesTakeUpToFifteenArguments(Device device)
    {
        using GPGPU gpu = Load(device, typeof(Digits));
        long[] r = gpu.Allocate<long>();
        gpu.Launch(1, 1, Digits.Fifteen, r, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14);
        Assert.Equal(0x123456789ABCDE, gpu.GetValue(r, 0));
        gpu.LaunchAsync(1, 1, 2, Digits.Fifteen, r, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1);
        Assert.Equal(0xEDCBA987654321, gpu.GetValue(r, 0));
        Assert.Equal(
            Enumerable.Range(1, 15),
            typeof(GPGPU).GetMethods().Where(method => method is { Name: "Launch", IsGenericMethod: true })
                .Select(method => method.GetGenericArguments().Length).Order());
    }

    [Theory, EveryDevice]
    public void OverloadsAreToldApartByTheirArguments(Device device)
    {
        using GPGPU gpu = Load(device, typeof(Overloads), typeof(Twin));
        int[] cell = gpu.Allocate<int>();
        gpu.Launch().Add(cell, 10);
        gpu.Launch(1, 1, "Add", cell, 2.5f);
        gpu.Launch(1, 1, Twin.Add, cell);
        Assert.Equal(10 + 250 - 1, gpu.GetValue(cell, 0));
        Assert.Contains("one name", Assert.Throws<CudafyHostException>(() => gpu.Launch(1, 1, "Add", cell)).Message);
    }

    [Theory, EveryDevice]
    public void ARefusedKernelLeavesTheRestOfItsModuleUsable(Device device)
    {
        using GPGPU gpu = Load(device, typeof(Refused), typeof(Twin));
        int[] cell = gpu.Allocate<int>();
        (string Kernel, string Advice)[] refusals =
        [
            ("Pastes", "own language"), ("PastesNames", "own language"), ("Nests", "from the host"),
            ("Dummy", "mark it [Cudafy]"), ("CallsDummy", "mark it [Cudafy]"),
        ];
        Assert.All(refusals, refusal => Assert.Contains(
            refusal.Advice,
            Assert.Throws<CudafyLanguageException>(() => gpu.Launch(1, 1, refusal.Kernel, cell)).Message));
        Assert.Contains("struct", Assert.Throws<CudafyHostException>(() => gpu.CreateDeviceObject(this)).Message);
        Assert.Throws<CudafyLanguageException>(() => CudafyTranslator.Cudafy(typeof(Refused)));

        gpu.Launch().Add(cell);
        Assert.Equal(-1, gpu.GetValue(cell, 0));
    }

    [Theory, EveryDevice]
    public void ThreadsTakeTurnsUnderTheLock(Device device)
    {
        using GPGPU gpu = Load(device, typeof(Twin));
        int[] cell = gpu.Allocate<int>();
        gpu.EnableMultithreading();
        Parallel.For(0, 40, stream =>
        {
            gpu.Lock();
            Assert.True(gpu.IsLocked && gpu.IsCurrentContext);
            gpu.CopyToDevice([gpu.GetValue(cell, 0) + 3], cell);
            gpu.LaunchAsync(1, 1, stream % 3, Twin.Add, cell);
            gpu.Unlock();
        });
        Assert.False(gpu.IsLocked);
        Assert.Equal(80, gpu.GetValue(cell, 0));
    }

    [Theory, EveryDevice]
    public void TheTimerRunsFromItsStart(Device device)
    {
        using GPGPU gpu = Load(device, typeof(Twin));
        Assert.Contains("StartTimer", Assert.Throws<CudafyHostException>(() => gpu.StopTimer()).Message);
        gpu.StartTimer();
        gpu.Launch().Add(gpu.Allocate<int>());
        float first = gpu.StopTimer();
        Assert.InRange(first, float.Epsilon, gpu.StopTimer());
    }

    [Theory, EveryDevice]
    public void ModulesUnloadOneByOne(Device device)
    {
        using GPGPU gpu = Load(device, typeof(Twin));
        gpu.LoadModule(CudafyTranslator.Cudafy([CompilerHelper.Create(ePlatform.x86)], typeof(Digits)), unload: false);
        Assert.Equal(nameof(Digits), gpu.CurrentModule!.Name);
        gpu.UnloadModule();
        Assert.Equal((true, false), (gpu.IsModuleLoaded(nameof(Twin)), gpu.IsModuleLoaded(nameof(Digits))));
        Assert.Equal(["Add"], gpu.GetFunctionNames());
    }

    [Theory, EveryDevice]
    public void AModuleLoadsFromItsFileWithItsOverloads(Device device)
    {
        string path = Path.Combine(Path.GetTempPath(), $"{Guid.NewGuid()}.cdfy");
        CudafyTranslator.Cudafy(typeof(Overloads)).Serialize(path);
        using GPGPU gpu = device.OpenAsCudafy();
        gpu.LoadModule(path);
        File.Delete(path);

        int[] cell = gpu.Allocate<int>();
        gpu.Launch().Add(cell);
        gpu.Launch().Add(cell, 0.5f);
        Assert.Equal(51, gpu.GetValue(cell, 0));
    }

    [Fact]
    public void DevicesAreReplacedAndRemoved()
    {
        GPGPU first = CudafyHost.GetDevice(eGPUType.Emulator, 7);
        GPGPU second = Assert.IsType<EmulatedGPU>(CudafyHost.CreateDevice(eGPUType.Emulator, 7));
        Assert.True(first.IsDisposed && second.IsCurrentContext && CudafyHost.DeviceCreated(eGPUType.Emulator, 7));
        int[] array = second.Allocate<int>();
        CudafyHost.ClearAllDeviceMemories();
        Assert.False(second.IsOnGPU(array));
        Assert.True(CudafyHost.RemoveDevice(second));
        Assert.False(CudafyHost.DeviceCreated(eGPUType.Emulator, 7));
    }

    private static GPGPU Load(Device device, params Type[] types)
    {
        GPGPU gpu = device.OpenAsCudafy();
        gpu.LoadModule(CudafyTranslator.Cudafy(types));
        return gpu;
    }

    private static class Digits
    {
        [Cudafy]
        public static void Fifteen(
            GThread thread, long[] result, int a, int b, int c, int d, int e, int f, int g, int h, int i, int j, int k,
            int l, int m, int n)
        {
            foreach (int digit in new[] { a, b, c, d, e, f, g, h, i, j, k, l, m, n })
                Append(ref result[0], digit);
        }

        // Marked like a kernel, but it can only be a helper.
        [Cudafy]
        private static void Append(ref long number, int digit) => number = (number * 16 + digit) & ((1L << 56) - 1);
    }

    private static class Overloads
    {
        [Cudafy]
        private static void Add(int[] cell) => cell[0]++;

        [Cudafy]
        private static void Add(int[] cell, int amount) => cell[0] += amount;

        [Cudafy]
        private static void Add(int[] cell, float amount) => cell[0] += (int)(amount * 100);
    }

    private static class Twin
    {
        [Cudafy]
        public static void Add(GThread thread, int[] cell) => cell[0]--;
    }

    private static class Refused
    {
        [Cudafy]
        private static void Pastes(int[] cell) => GThread.InsertCode("cell[0] = 1;");

        [Cudafy]
        private static void PastesNames(int[] cell) => GThread.InsertCode("{0}[{1}] = 1;", cell, 0);

        [Cudafy]
        private static void Nests(GThread thread, int[] cell) => thread.Launch(1, 1, "Pastes", cell);

        [CudafyDummy]
        private static void Dummy(int[] cell) => cell[0] = 1;

        [Cudafy]
        private static void CallsDummy(int[] cell) => cell[0] = Placeholder();

        [CudafyDummy(eCudafyType.Device, eCudafyDummyBehaviour.SuppressInclude)]
        private static int Placeholder() => 0;
    }
}
