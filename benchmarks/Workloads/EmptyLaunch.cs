using ILGPU;
using ILGPU.Runtime;

namespace Cilica.Benchmarks;

/// <summary>The cost of back-to-back launches of one thread that does nothing, so it has no result to check.</summary>
internal sealed class EmptyLaunch : Workload
{
    public EmptyLaunch(bool _) { }

    public override Trial OnCilica(Device device) => new(() => device.Launch(1, 1, CilicaKernel, 0), Array.Empty<int>);

    public override Trial OnIlgpu(Accelerator accelerator)
    {
        var kernel = accelerator.LoadAutoGroupedStreamKernel<Index1D, int>(IlgpuKernel);
        return new(() => kernel(1, 0), Array.Empty<int>);
    }

    public override Trial OnDotNet() => new(() => Parallel.For(0, 1, _ => { }), Array.Empty<int>);

    private static void CilicaKernel(int unused) { }

    private static void IlgpuKernel(Index1D index, int unused) { }
}
