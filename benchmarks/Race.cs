namespace Cilica.Benchmarks;

/// <summary>Checks and times workloads on one device. A contender that fails is noted, and the others go on.</summary>
internal sealed class Race(Device device, Field field)
{
    private const double PeerWarmUp = 0.04;

    private readonly Timing timing = device.Properties.IsGpu ? new(5, 0.008) : new(7, 0.015, RestSeconds: 0.015);

    /// <summary>One row for each of Cilica's interfaces that has the workload.</summary>
    public Row[] Run(Workload workload, Size size)
    {
        Problem problem = workload.Pose(new Scale(size, device.Properties.IsGpu));
        Array expected = ParallelFor.Reference(workload, problem);
        string label = $"{workload.Name}, {size.ToString().ToLowerInvariant()}";
        Results oursMustBe = device.Properties.HasExactSingle ? new(workload.Tolerance) : Results.Loose;

        List<Contender> entered = [];
        Contender[] Enter(IEnumerable<IEntrant> entrants)
        {
            int before = entered.Count;
            foreach (IEntrant entrant in entrants)
                Failures.Try($"{label}, {entrant.Name}", () => entered.AddRange(entrant.Enter(workload, problem)));
            return [.. entered[before..]];
        }

        bool Passes(Contender contender, Results results) => Failures.Try($"{label}, {contender.Name}", () =>
        {
            contender.Trial.Reset();
            contender.Trial.Run();
            contender.Wait();
            if (!results.Agree(expected, contender.Trial.Result(), problem.CheckEvery))
                throw new InvalidOperationException("wrong result");
        });

        try
        {
            // Cilica is checked on its first launch and again once hot, since those may run different code.
            Contender[] ours =
                [.. Enter(field.Ours.Take(size == Size.Large ? int.MaxValue : 1)).Where(c => Passes(c, oursMustBe))];
            Contender[] peers = [.. Enter(field.Peers).Where(peer => Passes(peer, Results.Loose))];
            Contender[] copies = workload.Bound == Bound.Memory && size != Size.Small && field.Peers.Count > 0
                ? CopyLoop.Enter(device, problem)
                : [];
            entered.AddRange(copies);

            Contender[] all = [.. ours, .. peers, .. copies];
            double[] seconds = timing.Measure(
                [.. all.Select((c, i) => (c, timing.WarmUp(c, i < ours.Length ? Timing.CilicaWarmUp : PeerWarmUp)))]);
            Dictionary<string, double> best = all.Zip(seconds).Skip(ours.Length).GroupBy(pair => pair.First.Name)
                .ToDictionary(settings => settings.Key, settings => settings.Min(pair => pair.Second));
            double? atCopySpeed =
                best.Remove(CopyLoop.Name, out double copy) ? copy * problem.Traffic / CopyLoop.Traffic(problem) : null;
            return [.. ours.Zip(seconds).Where(pair => Passes(pair.First, oursMustBe)).Select(pair =>
                new Row(workload, size, pair.First.Name, pair.Second, best, atCopySpeed / pair.Second))];
        }
        finally
        {
            foreach (IDisposable buffer in entered.SelectMany(contender => contender.Trial.Buffers))
                buffer.Dispose();
        }
    }
}
