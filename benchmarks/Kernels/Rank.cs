namespace Cilica.Benchmarks;

/// <summary>How many of the samples in a window about each one are below it.</summary>
internal static class Rank
{
    public static void Kernel(int n, int radius, int[] samples, int[] ranks)
    {
        int i = Grid.Index.X;
        if (i < n)
            Element(i, n, radius, samples, ranks);
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static void Element(int i, int n, int radius, int[] samples, int[] ranks)
    {
        int below = 0;
        for (int k = Math.Max(i - radius, 0); k <= Math.Min(i + radius, n - 1); k++)
        {
            if (samples[k] < samples[i])
                below++;
        }
        ranks[i] = below;
    }
}
