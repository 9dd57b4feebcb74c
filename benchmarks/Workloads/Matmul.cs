using ILGPU;
using ILGPU.Runtime;

namespace Cilica.Benchmarks;

/// <summary>Row times column, with no tiling. Two index checks stand beside each multiplication.</summary>
internal sealed class Matmul : Workload
{
    private readonly int n;
    private readonly float[] a, b;

    public Matmul(bool onGpu)
    {
        n = onGpu ? 2048 : 512;
        a = RandomFloats(n * n, seed: 1);
        b = RandomFloats(n * n, seed: 2);
    }

    public override Trial OnCilica(Device device)
    {
        DeviceArray<float> da = device.Upload(a), db = device.Upload(b), dc = device.Allocate<float>(n * n);
        return new(
            () => device.Launch(BlocksFor(n * n), BlockSize, CilicaKernel, n, da, db, dc), dc.ToArray, da, db, dc);
    }

    public override Trial OnIlgpu(Accelerator accelerator)
    {
        MemoryBuffer1D<float, Stride1D.Dense> da = accelerator.Allocate1D(a), db = accelerator.Allocate1D(b);
        MemoryBuffer1D<float, Stride1D.Dense> dc = accelerator.Allocate1D<float>(n * n);
        var kernel = accelerator.LoadAutoGroupedStreamKernel<
            Index1D, int, ArrayView<float>, ArrayView<float>, ArrayView<float>>(IlgpuKernel);
        return new(() => kernel(n * n, n, da.View, db.View, dc.View), dc.GetAsArray1D, da, db, dc);
    }

    public override Trial OnDotNet()
    {
        var c = new float[n * n];
        return new(() => ForRanges(n * n, (from, to) => DotNetRange(from, to, n, a, b, c)), () => c);
    }

    private static void CilicaKernel(int n, DeviceArray<float> a, DeviceArray<float> b, DeviceArray<float> c)
    {
        int i = Grid.Index.X;
        if (i >= n * n)
            return;
        int row = i / n, column = i % n;
        float sum = 0;
        for (int k = 0; k < n; k++)
            sum += a[row * n + k] * b[k * n + column];
        c[i] = sum;
    }

    private static void IlgpuKernel(Index1D i, int n, ArrayView<float> a, ArrayView<float> b, ArrayView<float> c)
    {
        int row = i.X / n, column = i.X % n;
        float sum = 0;
        for (int k = 0; k < n; k++)
            sum += a[row * n + k] * b[k * n + column];
        c[i] = sum;
    }

    private static void DotNetRange(int from, int to, int n, float[] a, float[] b, float[] c)
    {
        for (int i = from; i < to; i++)
        {
            int row = i / n, column = i % n;
            float sum = 0;
            for (int k = 0; k < n; k++)
                sum += a[row * n + k] * b[k * n + column];
            c[i] = sum;
        }
    }
}
