using Cudafy;
using Cudafy.Host;
using Cudafy.Translator;

namespace Cilica.Benchmarks;

/// <summary>The kernels of Interfaces/CudafyKernels.cs, launched by name.</summary>
internal sealed class CudafyLaunch(Device device) : IEntrant
{
    private readonly GPGPU gpu = CudafyHost.GetDevice(device);
    private readonly CudafyModule module = CudafyTranslator.Cudafy(typeof(CudafyKernels));

    public string Name => "CUDAfy";

    public IEnumerable<Contender> Enter(Workload workload, Problem problem)
    {
        string name = workload.Name;
        if (typeof(CudafyKernels).GetMethod(name) is null)
            return [];
        gpu.LoadModule(module);
        dim3 grid = problem.Grid.X, block = problem.Block.X;
        Trial trial = Trial.Of(
            problem, array => Store((dynamic)array), arguments => () => gpu.Launch(grid, block, name, arguments));
        return [new(Name, trial, gpu.Synchronize)];
    }

    private Stored Store<T>(T[] values)
    {
        T[] array = gpu.CopyToDevice(values);
        T[] Fetch()
        {
            var result = new T[values.Length];
            gpu.CopyFromDevice(array, result);
            return result;
        }
        return new(array, () => gpu.CopyToDevice(values, array), Fetch, () => gpu.Free(array));
    }
}
