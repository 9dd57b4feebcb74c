using System.Diagnostics;
using System.Globalization;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using ILGPU;
using ILGPU.Runtime;
using ILGPU.Runtime.Cuda;

namespace Cilica.Benchmarks;

/// <summary>From the start of a process to its first result. Each run is this program, started afresh.</summary>
internal static class FirstResult
{
    public const string Name = "firstresult";
    public const string Switch = "--first-result-of";

    private const int Count = 1 << 16, Runs = 5;

    public static void Report(Device device)
    {
        string[] ways = device.Kind == DeviceKind.Cuda
            ? ["nothing", "driver", "cold", "cached", "ILGPU"]
            : ["nothing", "cold", "cached"];
        DirectoryInfo cache = Directory.CreateTempSubdirectory();
        try
        {
            Time("cached", device, cache.FullName);
            double[][] rounds = [.. Enumerable.Range(0, Runs).Select(
                _ => ways.Select(way => Time(way, device, cache.FullName)).ToArray())];
            Console.WriteLine("\nMilliseconds from process start to first result:");
            foreach ((int index, string way) in ways.Index())
                Console.WriteLine($"{Timing.Median([.. rounds.Select(round => round[index])]),8:F0} {way}");
        }
        finally
        {
            cache.Delete(recursive: true);
        }
    }

    /// <summary>What a started process does. It prints the time at which it had its result.</summary>
    public static int RunChild(string way)
    {
        float[] values = new float[Count];
        values.AsSpan().Fill(1);
        bool isRight = way switch
        {
            "nothing" => true,
            "driver" => cuInit(0) == 0 && cuDevicePrimaryCtxRetain(out _, 0) == 0,
            "ILGPU" => OnIlgpu(values)[^1] == Count,
            _ => OnCilica(values)[^1] == Count,
        };
        long now = Stopwatch.GetTimestamp();
        Console.WriteLine(now);
        return isRight ? 0 : 1;
    }

    private static double Time(string way, Device device, string cache)
    {
        var start = new ProcessStartInfo(Environment.ProcessPath!) { RedirectStandardOutput = true };
        if (Path.GetFileNameWithoutExtension(start.FileName) == "dotnet")
            start.ArgumentList.Add(typeof(FirstResult).Assembly.Location);
        start.ArgumentList.Add(Switch);
        start.ArgumentList.Add(way);
        start.Environment["CILICA_DEVICE"] = device.Kind + (device.Kind == DeviceKind.Cpu ? "" : $":{device.Index}");
        start.Environment["CILICA_CACHE_DIR"] = start.Environment["CUDA_CACHE_PATH"] = cache;
        start.Environment["CILICA_CACHE_MB"] = way == "cold" ? "0" : "";
        start.Environment["CUDA_CACHE_DISABLE"] = way == "cold" ? "1" : "0";

        long began = Stopwatch.GetTimestamp();
        using Process process = Process.Start(start)!;
        string output = process.StandardOutput.ReadToEnd();
        process.WaitForExit();
        return process.ExitCode == 0
            ? Stopwatch.GetElapsedTime(began, long.Parse(output, CultureInfo.InvariantCulture)).TotalMilliseconds
            : throw new InvalidOperationException($"The run with \"{way}\" ended with status {process.ExitCode}.");
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static float[] OnCilica(float[] values)
    {
        Device device = Device.Default;
        using DeviceArray<float> array = device.Upload(values);
        device.For(array.Length, i => array[i] += i);
        return array.ToArray();
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static float[] OnIlgpu(float[] values)
    {
        Accelerator accelerator = Context.Create(builder => builder.Cuda()).CreateCudaAccelerator(0);
        using MemoryBuffer1D<float, Stride1D.Dense> array = accelerator.Allocate1D(values);
        accelerator.LoadAutoGroupedStreamKernel<Index1D, ArrayView<float>>(AddIndex)(Count, array.View);
        return array.GetAsArray1D();
    }

    private static void AddIndex(Index1D i, ArrayView<float> values) => values[i] += i;

    [DllImport("libcuda.so.1")]
    private static extern int cuInit(uint flags);

    [DllImport("libcuda.so.1")]
    private static extern int cuDevicePrimaryCtxRetain(out nint context, int device);
}
