using ILGPU;
using ILGPU.Runtime;

namespace Cilica.Benchmarks;

/// <summary>
/// What lies around the kernels of a program: allocation, and a whole job from host array to host array.
/// </summary>
internal static class Jobs
{
    public const string Name = "jobs";

    private const int Allocated = 1 << 22;

    public static IEnumerable<Overhead> Run(Device device, IlgpuPeer? ilgpu)
    {
        yield return Allocation(device, ilgpu, "allocate, free 16 MB", clears: false);
        yield return Allocation(device, ilgpu, "allocate, clear, free", clears: true);
        yield return WholeJob(device, ilgpu, 1 << 18, "1 MB");
        yield return WholeJob(device, ilgpu, 1 << 22, "16 MB");
        if (device.Properties.IsGpu)
            yield return WholeJob(device, ilgpu, 1 << 26, "256 MB");
    }

    private static Overhead Race(string name, Device device, IlgpuPeer? ilgpu, Trial ours, Trial peer, float[] expected)
    {
        Contender theirs = ilgpu is null
            ? new(".NET", peer, () => { })
            : new(ilgpu.Name, peer, ilgpu.Accelerator.Synchronize);
        double[] seconds =
            Overhead.CheckAndMeasure([new(name, ours, device.Synchronize), theirs], expected, Timing.CilicaWarmUp);
        return new(name, seconds[0], theirs.Name, seconds[1]);
    }

    private static Overhead Allocation(Device device, IlgpuPeer? ilgpu, string name, bool clears)
    {
        void Ours()
        {
            using DeviceArray<float> array = device.Allocate<float>(Allocated);
            if (clears)
                array.Clear();
        }

        void OnIlgpu()
        {
            using MemoryBuffer1D<float, Stride1D.Dense> array = ilgpu!.Accelerator.Allocate1D<float>(Allocated);
            if (clears)
                array.MemSetToZero();
        }

        Action peer = ilgpu is null ? () => GC.KeepAlive(new float[Allocated]) : OnIlgpu;
        return Race(name, device, ilgpu, new(Ours, Array.Empty<float>), new(peer, Array.Empty<float>), []);
    }

    // Allocates, uploads, runs three kernels, downloads and frees.
    private static Overhead WholeJob(Device device, IlgpuPeer? ilgpu, int count, string size)
    {
        float[] input = Data.Floats(count, 1), ourResult = new float[count], peerResult = new float[count];

        void Ours()
        {
            using DeviceArray<float> x = device.Upload(input), y = device.Allocate<float>(count);
            device.For(x.Length, i => x[i] = x[i] * x[i]);
            device.For(x.Length, i => y[i] = x[Math.Max(i - 1, 0)] + x[i]);
            device.For(x.Length, i => y[i] = Math.Min(y[i], 1f));
            y.CopyTo(ourResult);
        }

        void OnDotNet(float[] y)
        {
            float[] x = [.. input];
            Parallel.For(0, count, i => x[i] = x[i] * x[i]);
            Parallel.For(0, count, i => y[i] = x[Math.Max(i - 1, 0)] + x[i]);
            Parallel.For(0, count, i => y[i] = Math.Min(y[i], 1f));
        }

        var expected = new float[count];
        OnDotNet(expected);
        Action peer = ilgpu is null ? () => OnDotNet(peerResult) : JobOn(ilgpu.Accelerator, input, peerResult);
        return Race(
            $"whole job {size}", device, ilgpu, new(Ours, () => ourResult), new(peer, () => peerResult), expected);
    }

    private static Action JobOn(Accelerator accelerator, float[] input, float[] result)
    {
        var square = accelerator.LoadAutoGroupedStreamKernel<Index1D, ArrayView<float>>(Square);
        var smooth = accelerator.LoadAutoGroupedStreamKernel<Index1D, ArrayView<float>, ArrayView<float>>(Smooth);
        var limit = accelerator.LoadAutoGroupedStreamKernel<Index1D, ArrayView<float>>(Limit);
        return () =>
        {
            using MemoryBuffer1D<float, Stride1D.Dense> x = accelerator.Allocate1D(input),
                y = accelerator.Allocate1D<float>(input.Length);
            square(input.Length, x.View);
            smooth(input.Length, x.View, y.View);
            limit(input.Length, y.View);
            y.CopyToCPU(result);
        };
    }

    private static void Square(Index1D i, ArrayView<float> x) => x[i] = x[i] * x[i];

    private static void Smooth(Index1D i, ArrayView<float> x, ArrayView<float> y) =>
        y[i] = x[Math.Max(i - 1, 0)] + x[i];

    private static void Limit(Index1D i, ArrayView<float> y) => y[i] = Math.Min(y[i], 1f);
}
