namespace Cilica.Benchmarks;

/// <summary>Who takes part on one device. One that is not installed is named, and left out.</summary>
internal sealed class Field : IDisposable
{
    public Field(Device device, Options options)
    {
        Ours.Add(new CilicaLaunch(device));
        if (options.Interfaces)
        {
            Ours.Add(new Loops("lambda", typeof(Lambdas), device));
            Ours.Add(new Loops("VB.NET", typeof(VisualBasicLaunch.Loops), device));
            Invite(Ours, "CUDAfy", () => new CudafyLaunch(device));
            Invite(Ours, "Python", () => new PythonWorker("Python", "Interfaces/python_kernels.py", device));
        }
        if (!options.Peers)
            return;

        if (!device.Properties.IsGpu)
        {
            Peers.Add(new ParallelFor());
            Invite(Peers, "PoCL", HandWritten.OnPocl);
            Invite(Peers, "Numba", () => new PythonWorker("Numba", "Peers/numba_kernels.py", null));
        }
        else if (device.Kind == DeviceKind.Cuda)
        {
            Invite(Peers, "ILGPU", () => IlgpuPeer.ByDefault(device));
            Invite(Peers, "ILGPU at O2 with LibDevice", () => IlgpuPeer.WithLibDevice(device));
            Invite(Peers, "nvcc", () => HandWritten.OnNvcc(device));
        }
        else
        {
            Invite(Peers, "OpenCL C", () => HandWritten.OnOpenCL(device));
        }
    }

    /// <summary>Cilica's interfaces. The first has every workload.</summary>
    public List<IEntrant> Ours { get; } = [];

    public List<IEntrant> Peers { get; } = [];

    public List<string> Absent { get; } = [];

    public void Dispose()
    {
        foreach (IDisposable entrant in Ours.Concat(Peers).OfType<IDisposable>())
            entrant.Dispose();
    }

    private void Invite(List<IEntrant> side, string name, Func<IEntrant> start)
    {
        try
        {
            side.Add(start());
        }
        catch (Exception error)
        {
            Absent.Add($"Without {name}: {error.GetBaseException().Message}");
            Console.Error.WriteLine(Absent[^1]);
        }
    }
}
