using System.Linq.Expressions;
using System.Reflection;
using ILGPU;
using ILGPU.Runtime;
using ILGPU.Runtime.Cuda;

namespace Cilica.Benchmarks;

/// <summary>ILGPU on a CUDA GPU, at one setting. The project file writes its copy of Kernels/.</summary>
internal sealed class IlgpuPeer : IEntrant, IDisposable
{
    private readonly Context context;

    private IlgpuPeer(Device device, Action<Context.Builder> configure)
    {
        context = Context.Create(builder => configure(builder.Cuda()));
        Accelerator = context.CreateCudaAccelerator(device.Kind == DeviceKind.Cuda ? device.Index : 0);
    }

    public string Name => "ILGPU";

    public Accelerator Accelerator { get; }

    public static IlgpuPeer ByDefault(Device device) => new(device, builder => builder.EnableAlgorithms());

    public static IlgpuPeer WithLibDevice(Device device) => new(device, builder => builder
        .LibDevice(
            Path.Combine(Toolkit.Folder, "nvvm", "lib64", "libnvvm.so"),
            Path.Combine(Toolkit.Folder, "nvvm", "libdevice", "libdevice.10.bc"))
        .Optimize(OptimizationLevel.O2));

    public IEnumerable<Contender> Enter(Workload workload, Problem problem)
    {
        MethodInfo method = Type.GetType($"Cilica.Benchmarks.OnIlgpu.{workload.Name}")!.GetMethod("Kernel")!;
        ILGPU.Runtime.Kernel kernel = Accelerator.LoadKernel(method);
        // This is the group size that ILGPU's automatic grouping takes.
        Dim3 block = problem.TakesAnyBlock ? Accelerator.EstimateGroupSize(kernel) : problem.Block;
        Dim3 grid = problem.TakesAnyBlock ? problem.GridOf(block) : problem.Grid;
        var shape = new KernelConfig(new Index2D(grid.X, grid.Y), new Index2D(block.X, block.Y));

        Type type = Expression.GetActionType(
            [typeof(AcceleratorStream), typeof(KernelConfig), .. method.GetParameters().Select(p => p.ParameterType)]);
        var launch = (Delegate)kernel.GetType().GetMethod(nameof(kernel.CreateLauncherDelegate))!
            .MakeGenericMethod(type).Invoke(kernel, null)!;
        Trial trial = Trial.Of(
            problem, array => Store((dynamic)array),
            arguments => Trial.Bind(launch, [Accelerator.DefaultStream, shape, .. arguments]));
        return [new(Name, trial, Accelerator.Synchronize)];
    }

    public void Dispose()
    {
        Accelerator.Dispose();
        context.Dispose();
    }

    private Stored Store<T>(T[] values) where T : unmanaged
    {
        MemoryBuffer1D<T, Stride1D.Dense> buffer = Accelerator.Allocate1D(values);
        return new((ArrayView<T>)buffer.View, () => buffer.CopyFromCPU(values), buffer.GetAsArray1D, buffer.Dispose);
    }
}
