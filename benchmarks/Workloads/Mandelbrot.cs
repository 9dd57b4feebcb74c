using ILGPU;
using ILGPU.Runtime;

namespace Cilica.Benchmarks;

/// <summary>Escape times over -2..1 by -1.5..1.5. Neighbouring threads loop for different lengths of time.</summary>
internal sealed class Mandelbrot(bool onGpu) : Workload
{
    private const int MaxSteps = 256;

    private readonly int side = onGpu ? 4096 : 1024;

    private int Count => side * side;

    public override Trial OnCilica(Device device)
    {
        DeviceArray<int> steps = device.Allocate<int>(Count);
        return new(
            () => device.Launch(BlocksFor(Count), BlockSize, CilicaKernel, side, side, MaxSteps, steps),
            steps.ToArray, steps);
    }

    public override Trial OnIlgpu(Accelerator accelerator)
    {
        MemoryBuffer1D<int, Stride1D.Dense> steps = accelerator.Allocate1D<int>(Count);
        var kernel = accelerator.LoadAutoGroupedStreamKernel<Index1D, int, int, int, ArrayView<int>>(IlgpuKernel);
        return new(() => kernel(Count, side, side, MaxSteps, steps.View), steps.GetAsArray1D, steps);
    }

    public override Trial OnDotNet()
    {
        var steps = new int[Count];
        return new(
            () => ForRanges(Count, (from, to) => DotNetRange(from, to, side, side, MaxSteps, steps)), () => steps);
    }

    private static void CilicaKernel(int width, int height, int maxSteps, DeviceArray<int> steps)
    {
        int i = Grid.Index.X;
        if (i < width * height)
            steps[i] = Escape(i, width, height, maxSteps);
    }

    private static void IlgpuKernel(Index1D i, int width, int height, int maxSteps, ArrayView<int> steps) =>
        steps[i] = Escape(i, width, height, maxSteps);

    private static void DotNetRange(int from, int to, int width, int height, int maxSteps, int[] steps)
    {
        for (int i = from; i < to; i++)
            steps[i] = Escape(i, width, height, maxSteps);
    }

    private static int Escape(int i, int width, int height, int maxSteps)
    {
        float cr = -2f + 3f * (i % width) / width, ci = -1.5f + 3f * (i / width) / height;
        float zr = 0, zi = 0;
        int steps = 0;
        for (; steps < maxSteps && zr * zr + zi * zi <= 4f; steps++)
            (zr, zi) = (zr * zr - zi * zi + cr, 2f * zr * zi + ci);
        return steps;
    }
}
