namespace Cilica.Benchmarks;

/// <summary>The cost of one way to do a small thing, beside that of a peer.</summary>
internal sealed record Overhead(string Name, double Seconds, string Peer, double PeerSeconds)
{
    private static readonly Timing Timing = new(7, 0.006);

    private double Ratio => PeerSeconds / Seconds;

    /// <summary>Checks the result of one run of each, then times them and frees their buffers.</summary>
    public static double[] CheckAndMeasure<T>(Contender[] contenders, T[] expected, double warmUp)
    {
        foreach (Contender contender in contenders)
        {
            contender.Trial.Run();
            contender.Wait();
            if (!Results.Exact.Agree(expected, contender.Trial.Result()))
                throw new InvalidOperationException($"\"{contender.Name}\" gave a wrong result.");
        }
        double[] seconds = Timing.Measure([.. contenders.Select(each => (each, Timing.WarmUp(each, warmUp)))]);
        foreach (IDisposable buffer in contenders.SelectMany(contender => contender.Trial.Buffers))
            buffer.Dispose();
        return seconds;
    }

    public static void Print(IEnumerable<Overhead> rows)
    {
        Console.WriteLine($"\n{"ratio",7} {"microseconds to",-26} {"Cilica",11} {"peer",11}");
        foreach (Overhead row in rows.OrderBy(row => row.Ratio))
        {
            Console.WriteLine(
                $"{row.Ratio,7:F2} {row.Name,-26} {row.Seconds * 1e6,11:F2} {row.PeerSeconds * 1e6,11:F2}  {row.Peer}");
        }
    }
}
