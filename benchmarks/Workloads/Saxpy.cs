using ILGPU;
using ILGPU.Runtime;

namespace Cilica.Benchmarks;

/// <summary>y = a * x + y. Bound by memory.</summary>
internal sealed class Saxpy(bool onGpu) : Workload
{
    private const float A = 1.5f;

    private readonly float[] x = RandomFloats(onGpu ? 1 << 26 : 1 << 22, seed: 1);
    private readonly float[] y = RandomFloats(onGpu ? 1 << 26 : 1 << 22, seed: 2);

    public override Trial OnCilica(Device device)
    {
        DeviceArray<float> dx = device.Upload(x), dy = device.Upload(y);
        int n = x.Length;
        return new(() => device.Launch(BlocksFor(n), BlockSize, CilicaKernel, n, A, dx, dy), dy.ToArray, dx, dy);
    }

    public override Trial OnIlgpu(Accelerator accelerator)
    {
        MemoryBuffer1D<float, Stride1D.Dense> dx = accelerator.Allocate1D(x), dy = accelerator.Allocate1D(y);
        var kernel = accelerator
            .LoadAutoGroupedStreamKernel<Index1D, float, ArrayView<float>, ArrayView<float>>(IlgpuKernel);
        return new(() => kernel(x.Length, A, dx.View, dy.View), dy.GetAsArray1D, dx, dy);
    }

    public override Trial OnDotNet()
    {
        float[] result = [.. y];
        return new(() => ForRanges(x.Length, (from, to) => DotNetRange(from, to, A, x, result)), () => result);
    }

    private static void CilicaKernel(int n, float a, DeviceArray<float> x, DeviceArray<float> y)
    {
        int i = Grid.Index.X;
        if (i < n)
            y[i] = a * x[i] + y[i];
    }

    private static void IlgpuKernel(Index1D i, float a, ArrayView<float> x, ArrayView<float> y) =>
        y[i] = a * x[i] + y[i];

    private static void DotNetRange(int from, int to, float a, float[] x, float[] y)
    {
        for (int i = from; i < to; i++)
            y[i] = a * x[i] + y[i];
    }
}
