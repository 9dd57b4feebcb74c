namespace Cilica.Benchmarks;

/// <summary>Compares several ways to do one thing on one device.</summary>
internal static class Overhead
{
    // There are many contenders, and they share most of their code.
    private const double WarmUpSeconds = 0.4;

    /// <summary>Checks the result of one run of each, then times them and frees their buffers.</summary>
    public static double[] CheckAndMeasure(Contender[] contenders, float[] expected)
    {
        foreach (Contender contender in contenders)
        {
            contender.Trial.Run();
            contender.Wait();
            if (!Results.Agree(expected, contender.Trial.Result(), exact: true))
                throw new InvalidOperationException($"\"{contender.Name}\" gave a wrong result.");
        }
        double[] seconds = Timing.Measure(contenders, WarmUpSeconds);
        foreach (IDisposable buffer in contenders.SelectMany(contender => contender.Trial.Buffers))
            buffer.Dispose();
        return seconds;
    }
}
