namespace Cilica.Benchmarks;

/// <summary>The workload's own kernel, launched on a grid with device arrays.</summary>
internal sealed class CilicaLaunch(Device device) : IEntrant
{
    public string Name => "C#";

    public static Stored Store(Device device, Array array) => Upload(device, (dynamic)array);

    public IEnumerable<Contender> Enter(Workload workload, Problem problem)
    {
        Kernel kernel = Kernel.From(workload.Kernel);
        (Dim3 grid, Dim3 block) = (problem.Grid, problem.Block);
        Trial trial = Trial.Of(
            problem, array => Store(device, array), arguments => () => device.Launch(grid, block, kernel, arguments));
        return [new(Name, trial, device.Synchronize)];
    }

    private static Stored Upload<T>(Device device, T[] values) where T : struct
    {
        DeviceArray<T> array = device.Upload(values);
        return new(array, () => array.CopyFrom(values), array.ToArray, array.Dispose);
    }
}
