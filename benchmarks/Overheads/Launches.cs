using Cudafy;
using Cudafy.Host;
using Cudafy.Translator;
using ILGPU;
using ILGPU.Runtime;

namespace Cilica.Benchmarks;

/// <summary>Each way to launch a kernel that adds 1 to 1,000 elements, against ILGPU or Parallel.For.</summary>
internal static class Launches
{
    public const string Name = "launches";

    private const int Count = 1000, Threads = 256, Blocks = (Count + Threads - 1) / Threads, Recorded = 100;

    public static IEnumerable<Overhead> Run(Device device, IlgpuPeer? ilgpu)
    {
        GPGPU gpu = CudafyHost.GetDevice(device);
        gpu.LoadModule(CudafyTranslator.Cudafy(typeof(Launches)));

        Contender OnCilica(string way, Action<DeviceArray<float>> launch)
        {
            DeviceArray<float> values = device.Allocate<float>(Count);
            return new(way, new Trial(() => launch(values), values.ToArray, values), device.Synchronize);
        }

        Contender OnCudafy(string way, Action<float[]> launch)
        {
            float[] values = gpu.Allocate<float>(Count);
            float[] Fetch()
            {
                var result = new float[Count];
                gpu.CopyFromDevice(values, result);
                return result;
            }
            return new(way, new Trial(() => launch(values), Fetch), gpu.Synchronize);
        }

        Contender[] ways =
        [
            OnCilica("lambda", values => device.For(values.Length, i => values[i] += 1)),
            OnCilica("typed", values => device.Launch(Blocks, Threads, Typed, values)),
            OnCudafy("by name", values => gpu.Launch(Blocks, Threads, nameof(Increment), values)),
            OnCudafy("dynamic", values => gpu.Launch(Blocks, Threads).Increment(values)),
            OnCudafy("VB late", values => VisualBasicLaunch.LateBinding.Launch(gpu, Blocks, Threads, values)),
        ];
        Contender peer = ilgpu is null ? OnDotNet() : OnIlgpu(ilgpu);
        double[] seconds =
            Overhead.CheckAndMeasure([.. ways, peer], [.. Enumerable.Repeat(1f, Count)], Timing.CilicaWarmUp);
        gpu.FreeAll();
        return
        [
            .. ways.Select((way, i) => new Overhead($"launch {way.Name}", seconds[i], peer.Name, seconds[^1])),
            new Overhead($"launch in a graph of {Recorded}", Replayed(device), peer.Name, seconds[^1]),
        ];
    }

    private static double Replayed(Device device)
    {
        DeviceArray<float> values = device.Allocate<float>(Count);
        DeviceGraph graph = device.CreateGraph();
        for (int i = 0; i < Recorded; i++)
            graph.Launch(Blocks, Threads, Typed, values);
        var trial = new Trial(() => device.Replay(graph), values.ToArray, graph, values);
        float[] expected = [.. Enumerable.Repeat((float)Recorded, Count)];
        return Overhead.CheckAndMeasure([new("graph", trial, device.Synchronize)], expected, 0.05)[0] / Recorded;
    }

    private static Contender OnDotNet()
    {
        var values = new float[Count];
        var trial = new Trial(() => Parallel.For(0, Count, i => values[i] += 1), () => values);
        return new("Parallel.For", trial, () => { });
    }

    private static Contender OnIlgpu(IlgpuPeer peer)
    {
        MemoryBuffer1D<float, Stride1D.Dense> values = peer.Accelerator.Allocate1D(new float[Count]);
        var kernel = peer.Accelerator.LoadAutoGroupedStreamKernel<Index1D, ArrayView<float>>(IlgpuKernel);
        var trial = new Trial(() => kernel(Count, values.View), values.GetAsArray1D, values);
        return new(peer.Name, trial, peer.Accelerator.Synchronize);
    }

    private static void Typed(DeviceArray<float> values)
    {
        int i = Grid.Index.X;
        if (i < values.Length)
            values[i] += 1;
    }

    [Cudafy]
    private static void Increment(GThread thread, float[] values)
    {
        int i = thread.blockIdx.x * thread.blockDim.x + thread.threadIdx.x;
        if (i < values.Length)
            values[i] += 1;
    }

    private static void IlgpuKernel(Index1D i, ArrayView<float> values) => values[i] += 1;
}
