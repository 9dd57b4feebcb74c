namespace Cilica.Benchmarks;

/// <summary>One device's time on one workload, beside that of the fastest peer.</summary>
internal sealed record Row(string Workload, string Device, double Seconds, string Peer, double PeerSeconds)
{
    public double Ratio => PeerSeconds / Seconds;
}

internal static class Race
{
    /// <summary>Checks and times a workload. The peers are the ILGPU ones, or Parallel.For if there are none.</summary>
    public static Row[] Run(Workload workload, Device[] devices, IlgpuPeer[] ilgpu)
    {
        string name = workload.GetType().Name;
        Trial dotNet = workload.OnDotNet();
        dotNet.Run();
        var expected = (Array)dotNet.Result().Clone();

        Contender Checked(Contender contender, bool exact)
        {
            contender.Trial.Run();
            contender.Wait();
            return Results.Agree(expected, contender.Trial.Result(), exact)
                ? contender
                : throw new InvalidOperationException($"{name} gave a wrong result on {contender.Name}.");
        }

        List<Contender> contenders = [];
        foreach (Device device in devices)
        {
            var contender = new Contender($"{device}", workload.OnCilica(device), device.Synchronize);
            contenders.Add(Checked(contender, device.Properties.HasExactSingle));
        }
        foreach (IlgpuPeer peer in ilgpu)
        {
            var contender = new Contender(peer.Name, workload.OnIlgpu(peer.Accelerator), peer.Accelerator.Synchronize);
            contenders.Add(Checked(contender, exact: false));
        }
        if (ilgpu.Length == 0)
            contenders.Add(new Contender("Parallel.For", dotNet, () => { }));

        double[] seconds = Timing.Measure(contenders);
        foreach (IDisposable buffer in contenders.SelectMany(contender => contender.Trial.Buffers))
            buffer.Dispose();

        int best = Enumerable.Range(devices.Length, contenders.Count - devices.Length).MinBy(i => seconds[i]);
        return [.. devices.Select((_, i) =>
            new Row(name, contenders[i].Name, seconds[i], contenders[best].Name, seconds[best]))];
    }
}
