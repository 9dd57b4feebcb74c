using Cudafy;
using Cudafy.Host;
using Cudafy.Translator;
using ILGPU;
using ILGPU.Runtime;

namespace Cilica.Benchmarks;

/// <summary>Each way to launch a kernel that adds 1 to every element, against ILGPU or Parallel.For.</summary>
internal static class Launches
{
    public const string Name = "launches";

    private const int Threads = 256;

    public static IEnumerable<Row> Run(Device device, IlgpuPeer? ilgpu)
    {
        using GPGPU gpu = CudafyHost.GetDevice(device);
        gpu.LoadModule(CudafyTranslator.Cudafy(typeof(Launches)));
        return [.. Run(device, gpu, ilgpu, 1000, "1,000"), .. Run(device, gpu, ilgpu, 1 << 24, "16M")];
    }

    private static Row[] Run(Device device, GPGPU gpu, IlgpuPeer? ilgpu, int count, string size)
    {
        int blocks = (count + Threads - 1) / Threads;

        Contender OnCilica(string way, Action<DeviceArray<float>> launch)
        {
            DeviceArray<float> values = device.Allocate<float>(count);
            return new(way, new Trial(() => launch(values), values.ToArray, values), device.Synchronize);
        }

        Contender OnCudafy(string way, Action<float[]> launch)
        {
            float[] values = gpu.Allocate<float>(count);
            float[] Fetch()
            {
                var result = new float[count];
                gpu.CopyFromDevice(values, result);
                return result;
            }
            return new(way, new Trial(() => launch(values), Fetch), gpu.Synchronize);
        }

        Contender[] ways =
        [
            OnCilica("lambda", values => device.For(values.Length, i => values[i] += 1)),
            OnCilica("typed", values => device.Launch(blocks, Threads, Typed, values)),
            OnCudafy("by name", values => gpu.Launch(blocks, Threads, nameof(Increment), values)),
            OnCudafy("dynamic", values => gpu.Launch(blocks, Threads).Increment(values)),
            OnCudafy("VB late", values => VisualBasicLaunch.LateBinding.Launch(gpu, blocks, Threads, values)),
        ];
        Contender peer = ilgpu is null ? OnDotNet(count) : OnIlgpu(ilgpu, count);
        double[] seconds = Overhead.CheckAndMeasure([.. ways, peer], [.. Enumerable.Repeat(1f, count)]);
        gpu.FreeAll();
        return [.. ways.Select((way, i) =>
            new Row($"launch {way.Name} {size}", $"{device}", seconds[i], peer.Name, seconds[^1]))];
    }

    private static Contender OnDotNet(int count)
    {
        var values = new float[count];
        var trial = new Trial(() => Parallel.For(0, count, i => values[i] += 1), () => values);
        return new("Parallel.For", trial, () => { });
    }

    private static Contender OnIlgpu(IlgpuPeer peer, int count)
    {
        MemoryBuffer1D<float, Stride1D.Dense> values = peer.Accelerator.Allocate1D(new float[count]);
        var kernel = peer.Accelerator.LoadAutoGroupedStreamKernel<Index1D, ArrayView<float>>(IlgpuKernel);
        var trial = new Trial(() => kernel(count, values.View), values.GetAsArray1D, values);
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
