using System.Diagnostics;
using System.Runtime.InteropServices;
using Cudafy;
using Cudafy.Host;
using Cudafy.Translator;
using VisualBasicUser;

namespace Cilica.Tests;

/// <summary>Things that people tried with CUDAfy, and could not make work.</summary>
public sealed class CudafyProgramTests
{
    internal const string ChildSwitch = "CILICA_TESTS_WATCH_PROCESSES";
    private const int AnyChild = -1, NoHang = 1;

    [Fact]
    public void TranslatingStartsNoProcessAndNeedsNoPath()
    {
        string[] lines = ChildProcess.Describe(("PATH", ""), ("CILICA_DEVICE", "cpu"), (ChildSwitch, "1"));
        Assert.Contains("result 42, started False; after starting one, True", lines);
    }

    [Fact]
    public void AStandInForCudaPassesFeatureTests() =>
        Assert.Contains("capability: 5.2", ChildProcess.Describe(("CILICA_DEVICE", "cpu")));

    [Theory, EveryDevice]
    public void NestedStructsCarryDeviceArrays(Device device)
    {
        using GPGPU gpu = device.OpenAsCudafy();
        gpu.LoadModule(CudafyTranslator.Cudafy(typeof(Inner), typeof(Outer), typeof(CudafyProgramTests)));
        float[] values = gpu.CopyToDevice([1f, 2f, 3f, 4f]);
        var outer = new Outer(new Inner(gpu.Cast(1, values, 3), gpu.Allocate<long>(2, 5)), 10);

        gpu.Launch(1, 3).Describe(outer);
        gpu.Launch(1, 3, "Describe", outer);
        gpu.Launch(1, 3, Describe, outer);
        var seen = new long[2, 5];
        gpu.CopyFromDevice(outer.Inner.Seen, seen);
        Assert.Equal([60, 90, 120, 0, 0, 3, 5, 0, 0, 0], seen.Cast<long>());

        gpu.Free(values);
        Assert.Contains("freed", Assert.Throws<CudafyHostException>(() => gpu.Launch(1, 3, Describe, outer)).Message);
    }

    [Theory, EveryDevice]
    public void VisualBasicRunsWithOverflowChecksOn(Device device)
    {
        using GPGPU gpu = device.OpenAsCudafy();
        Assert.Equal(9, CudafyProgram.Add(gpu, 2, 7));
        Assert.Equal([5, 7, 9], CudafyProgram.AddTyped(gpu, [5, 5, 5]));
        Assert.Contains(
            "loaded kernels are: AddTwo, AddIndex",
            Assert.Throws<CudafyHostException>(() => CudafyProgram.LaunchAMisspeltKernel(gpu)).Message);
    }

    [Fact]
    public void ATypeWithoutKernelsIsToldWhichTypesHaveSome()
    {
        string message = Assert.Throws<CudafyLanguageException>(CudafyProgram.TranslateTheKernelsName).Message;
        Assert.Contains("no kernel in the types given (String)", message);
        Assert.Contains(typeof(CudafyProgram).FullName!, message);
    }

    /// <summary>Runs in the child process.</summary>
    internal static string WatchProcesses()
    {
        GPGPU gpu = CudafyHost.GetDevice();
        gpu.LoadModule(CudafyTranslator.Cudafy(typeof(CudafyProgramTests)));
        int[] answer = gpu.Allocate<int>();
        gpu.Launch().Answer(answer);
        string report = $"result {gpu.GetValue(answer, 0)}, started {HasHadChildren()}";

        using Process control = Process.Start("/bin/true");
        control.WaitForExit();
        return $"{report}; after starting one, {HasHadChildren()}";
    }

    // Linux adds the page faults of each child that has ended to field 11 of its parent's stat.
    private static bool HasHadChildren() =>
        File.ReadAllText("/proc/self/stat").Split(") ")[^1].Split(' ')[11 - 3] != "0"
        || waitpid(AnyChild, 0, NoHang) != -1;

    [DllImport("libc")]
    private static extern int waitpid(int process, nint status, int options);

    [Cudafy]
    private static void Answer(int[] answer) => answer[0] = 42;

    [Cudafy]
    private static void Describe(GThread thread, Outer outer)
    {
        int i = thread.threadIdx.x;
        outer.Inner.Seen[0, i] += (long)outer.Inner.Values[i] * outer.Factor;
        outer.Inner.Seen[1, 0] = outer.Inner.Values.Length;
        outer.Inner.Seen[1, 1] = outer.Inner.Seen.GetLength(1);
    }

    [Cudafy(eCudafyType.Struct)]
    private readonly record struct Inner(float[] Values, long[,] Seen);

    [Cudafy(eCudafyType.Struct)]
    private readonly record struct Outer(Inner Inner, int Factor);
}
