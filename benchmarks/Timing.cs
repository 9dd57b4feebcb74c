using System.Diagnostics;

namespace Cilica.Benchmarks;

/// <summary>A trial with its name, and the way to wait for it.</summary>
internal sealed record Contender(string Name, Trial Trial, Action Wait);

internal static class Timing
{
    private const int Rounds = 9;
    private const double SampleSeconds = 0.03;

    /// <summary>The median seconds a run of each. They take turns, so that a noisy spell hits them all.</summary>
    public static double[] Measure(IReadOnlyList<Contender> contenders, double warmUpSeconds = 1)
    {
        int[] runs = [.. contenders.Select(contender => WarmUp(contender, warmUpSeconds))];
        double[][] samples = [.. contenders.Select(_ => new double[Rounds])];
        for (int round = 0; round < Rounds; round++)
        {
            for (int i = 0; i < contenders.Count; i++)
                samples[i][round] = Sample(contenders[i], runs[i]);
        }
        return [.. samples.Select(Median)];
    }

    public static double Median(double[] values) => values.Order().ElementAt(values.Length / 2);

    // The JIT optimises a method after 30 calls and a pause, and again after 30 more. Returns the runs in a sample.
    private static int WarmUp(Contender contender, double seconds)
    {
        var clock = Stopwatch.StartNew();
        int runs = 1;
        for (int total = 0; clock.Elapsed.TotalSeconds < seconds * (total < 100 ? 3 : 1); total += runs)
            runs = (int)Math.Clamp(SampleSeconds / Sample(contender, runs), 1, 10 * runs);
        return runs;
    }

    // A thread of its own keeps one contender from paying to switch away from another's CUDA context.
    private static double Sample(Contender contender, int runs) => Task.Factory.StartNew(
        () =>
        {
            Action run = contender.Trial.Run;
            run();
            contender.Wait();

            long start = Stopwatch.GetTimestamp();
            for (int i = 0; i < runs; i++)
                run();
            contender.Wait();
            return (double)(Stopwatch.GetTimestamp() - start) / Stopwatch.Frequency / runs;
        },
        CancellationToken.None, TaskCreationOptions.LongRunning, TaskScheduler.Default).GetAwaiter().GetResult();
}
