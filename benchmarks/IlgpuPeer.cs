using ILGPU;
using ILGPU.Runtime.Cuda;

namespace Cilica.Benchmarks;

/// <summary>ILGPU on the first CUDA GPU, at one optimisation level.</summary>
internal sealed class IlgpuPeer : IDisposable
{
    private readonly Context context;

    private IlgpuPeer(string name, Action<Context.Builder> configure)
    {
        Name = name;
        context = Context.Create(builder => configure(builder.Cuda()));
        Accelerator = context.CreateCudaAccelerator(0);
    }

    public string Name { get; }

    public Accelerator Accelerator { get; }

    public static IlgpuPeer[] CreateAll() =>
        [new("ILGPU", _ => { }), new("ILGPU O2", builder => builder.Optimize(OptimizationLevel.O2))];

    public void Dispose()
    {
        Accelerator.Dispose();
        context.Dispose();
    }
}
