using System.Diagnostics;
using System.Runtime.CompilerServices;
using Cudafy;
using Cudafy.Host;
using Cudafy.Translator;

namespace Cilica.Tests;

/// <summary>What the Emulator alone does. The theories for every device run on it too.</summary>
public sealed class EmulatorTests
{
    private static readonly Device Emulator = Device.Get(DeviceKind.Emulator);
    private static readonly List<string> Log = [];

    public EmulatorTests() => Log.Clear();

    [EmulatorFact]
    public void IsGivenOnlyToThoseWhoAsk()
    {
        Assert.Equal(DeviceKind.Emulator, Emulator.Kind);
        Assert.DoesNotContain(Emulator, Device.All);
        Assert.Equal([Emulator], Device.OfKind(DeviceKind.Emulator));
        Assert.Equal(Emulator.Name, CudafyHost.GetDevice(eGPUType.Emulator, 3).GetDeviceProperties().Name);
    }

    [EmulatorFact]
    public void RunsWhatNoDeviceCouldInOrderOnTheCallingThread()
    {
        Assert.Throws<KernelTranslationException>(() => Kernel.From(Trail));
        Emulator.Launch(new Dim3(1, 2), new Dim3(2, 1, 2), Trail, Environment.CurrentManagedThreadId);
        Assert.Equal(["000", "100", "001", "101", "010", "110", "011", "111"], Log);

        Log.Clear();
        Emulator.For(2, 2, (i, j) => Log.Add($"{i}{j}"));
        Assert.Equal(["00", "01", "10", "11"], Log);
    }

    [EmulatorFact]
    public void KeepsItsOrderAcrossBarriers()
    {
        Emulator.Launch(2, 3, TrailWithBarrier, Environment.CurrentManagedThreadId);
        Assert.Equal("a0! a1 a2 b0 b1 b2 a3! a4 a5 b3 b4 b5", string.Join(" ", Log));
    }

    [EmulatorFact]
    public void AnExceptionArrivesWithItsTraceAndStopsTheOtherThreads()
    {
        var passed = new int[128];
        var fault = Assert.Throws<KernelFaultException>(() => Emulator.Launch(3, 64, ThrowBetweenBarriers, passed));

        Assert.Equal(FaultKind.Throw, fault.Kind);
        Assert.Equal((new Dim3(1, 0, 0), new Dim3(40, 0, 0)), (fault.BlockIndex, fault.ThreadIndex));
        Assert.Equal("EmulatorTests.Reject", fault.MethodName);
        Assert.EndsWith("EmulatorTests.cs", fault.File);
        var cause = Assert.IsType<FormatException>(fault.InnerException);
        Assert.Equal($"line {fault.Line}", cause.Message);
        Assert.Contains(nameof(ThrowBetweenBarriers), cause.StackTrace);
        Assert.Equal([.. Enumerable.Repeat(1, 64), .. new int[64]], passed);

        Emulator.Launch(1, 64, ThrowBetweenBarriers, passed);
        Assert.Equal(2, passed[63]);
    }

    [EmulatorFact]
    public void ALoopsFaultNamesItsIndex()
    {
        var cells = new int[2, 3];
        var fault = Assert.Throws<KernelFaultException>(() => Emulator.For(2, 4, (i, j) => cells[i, j] = 1));
        Assert.Equal(FaultKind.IndexOutOfRange, fault.Kind);
        Assert.Contains("index 0, 3", fault.Message);
    }

    [EmulatorFact]
    public void AFailedAssertionIsAFault()
    {
        var fault = Assert.Throws<KernelFaultException>(() => Emulator.For(9, i => Trace.Assert(i < 7, "too far")));
        Assert.Equal(FaultKind.Assert, fault.Kind);
        Assert.Contains("too far", fault.Message);
    }

    [EmulatorFact]
    public void KernelMembersStopWorkingAfterTheLaunch()
    {
        using DeviceArray<int> values = Emulator.Allocate<int>(1);
        Emulator.For(1, i => values[i] = 1);
        Assert.Throws<InvalidOperationException>(() => values[0]);
        Assert.Contains("Block.Barrier", Assert.Throws<InvalidOperationException>(Block.Barrier).Message);
    }

    [EmulatorFact]
    public void MemoryThatIsFreedOrForeignIsNotTouched()
    {
        DeviceArray<int> values = Emulator.Allocate<int>(1 << 20);
        var fault = Assert.Throws<KernelFaultException>(() => Emulator.For(2, i =>
        {
            ref int element = ref values[500_000];
            values.Dispose();
            element = 1;
        }));
        Assert.IsType<ObjectDisposedException>(fault.InnerException);

        using DeviceArray<int> foreign = Device.Get(DeviceKind.Cpu).Allocate<int>(1);
        fault = Assert.Throws<KernelFaultException>(() => Emulator.For(1, i => foreign[i] = 1));
        Assert.Contains("(cpu)", fault.Message);
    }

    [EmulatorFact]
    public void SharedMemoryStartsZeroedAndCudafysIsKnownByName()
    {
        using GPGPU gpu = CudafyHost.GetDevice(eGPUType.Emulator);
        gpu.LoadModule(CudafyTranslator.Cudafy(typeof(Named)));
        var counts = new int[2];
        gpu.Launch(2, 5).Count(counts);
        Assert.Equal([5, 5], counts);
    }

    [Theory, EveryDevice]
    public void StaticFieldsShowDeviceMemoryToTheKernelAlone(Device device)
    {
        using GPGPU gpu = device.OpenAsCudafy();
        gpu.LoadModule(CudafyTranslator.Cudafy(typeof(Statics)));
        int[] key = Statics.Output = gpu.Allocate<int>(2), result = new int[2];
        gpu.CopyToConstantMemory([7, 8], Statics.Constants);
        gpu.Launch(1, 2).Copy();
        gpu.CopyFromDevice(key, result);

        Assert.Equal([7, 8], result);
        Assert.Equal([1, 2], Statics.Constants);
        Assert.Same(key, Statics.Output);
    }

    [EmulatorFact]
    public void CudafyLeavesARefusalToTheDeviceWhenItsTargetIsTheEmulator()
    {
        Assert.Throws<CudafyLanguageException>(() => CudafyTranslator.Cudafy(typeof(Refused)));
        eGPUType target = CudafyModes.Target;
        CudafyModes.Target = eGPUType.Emulator;
        CudafyModule module = CudafyTranslator.Cudafy(typeof(Refused));
        CudafyModes.Target = target;

        using GPGPU gpu = CudafyHost.GetDevice(eGPUType.Emulator), cpu = Device.Get(DeviceKind.Cpu).OpenAsCudafy();
        gpu.LoadModule(module);
        gpu.Launch(1, 2).Note();
        Assert.Equal(["0", "1"], Log);
        Assert.Throws<CudafyLanguageException>(() => cpu.LoadModule(module));
    }

    [EmulatorFact]
    public void LanesInDifferentCallsOfOptimisedCodeAreAnError() => Assert.Contains(
        "Debug", Assert.Throws<CilicaException>(() => Emulator.Launch(1, 32, PartWays)).Message);

    private static void Trail(int caller)
    {
        Assert.Equal(caller, Environment.CurrentManagedThreadId);
        Log.Add($"{Grid.Index.X}{Grid.Index.Y}{Grid.Index.Z}");
    }

    private static void TrailWithBarrier(int caller)
    {
        Log.Add($"a{Grid.Index.X}{(Environment.CurrentManagedThreadId == caller ? "!" : "")}");
        Block.Barrier();
        Log.Add($"b{Grid.Index.X}");
    }

    private static void ThrowBetweenBarriers(int[] passed)
    {
        Block.Barrier();
        if (Grid.Index.X == 104)
            Reject();
        Block.Barrier();
        passed[Grid.Index.X]++;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static void Reject() => throw new FormatException($"line {Line()}");

    private static int Line([CallerLineNumber] int line = 0) => line;

    private static void PartWays()
    {
        if (Warp.Lane < 16)
            Warp.Shuffle(1, 0);
        Warp.Barrier();
    }

    private static class Named
    {
        [Cudafy]
        private static void Count(GThread thread, int[] counts)
        {
            thread.AllocateShared<int>("count", 1)[0]++;
            thread.AllocateShared<int>("other", 1)[0]--;
            thread.SyncThreads();
            counts[thread.blockIdx.x] = thread.AllocateShared<int>("count", 1)[0];
        }
    }

    private static class Statics
    {
        [Cudafy]
        public static readonly int[] Constants = [1, 2];
        public static int[] Output = [];

        [Cudafy]
        private static void Copy(GThread thread) => Output[thread.threadIdx.x] = Constants[thread.threadIdx.x];
    }

    private static class Refused
    {
        [Cudafy]
        private static void Note(GThread thread) => Log.Add($"{thread.threadIdx.x}");
    }
}
