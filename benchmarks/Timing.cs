using System.Diagnostics;

namespace Cilica.Benchmarks;

/// <summary>Times contenders in turns, so that a noisy spell hits them all.</summary>
internal sealed record Timing(int Rounds, double SampleSeconds, double RestSeconds = 0)
{
    /// <summary>Seconds. Cilica compiles launch variants in the background meanwhile.</summary>
    public const double CilicaWarmUp = 0.3;

    public static double Median(double[] values) => values.Order().ElementAt(values.Length / 2);

    /// <summary>Runs a contender for some time, and gives the number of its runs that fill a sample.</summary>
    public int WarmUp(Contender contender, double seconds)
    {
        var clock = Stopwatch.StartNew();
        int runs = 1;
        do
            runs = (int)Math.Clamp(SampleSeconds / Sample(contender, runs), 1, 10 * runs);
        while (clock.Elapsed.TotalSeconds < seconds);
        return runs;
    }

    /// <summary>The median seconds a run of each.</summary>
    public double[] Measure(IReadOnlyList<(Contender Contender, int Runs)> warmed)
    {
        double[][] samples = [.. warmed.Select(_ => new double[Rounds])];
        for (int round = 0; round < Rounds; round++)
        {
            for (int i = 0; i < warmed.Count; i++)
            {
                // The last one's idle workers may still be spinning. Numba's do so for about 11 ms.
                Thread.Sleep(TimeSpan.FromSeconds(RestSeconds));
                samples[i][round] = Sample(warmed[i].Contender, warmed[i].Runs);
            }
        }
        return [.. samples.Select(Median)];
    }

    // A thread of its own keeps one contender from paying to switch away from another's CUDA context.
    private static double Sample(Contender contender, int runs) => Task.Factory.StartNew(
        () =>
        {
            // Short runs would show the cost of waking the workers and refilling the caches.
            Action run = contender.Trial.Run;
            if (runs > 1)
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
