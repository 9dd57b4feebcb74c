namespace Cilica.Benchmarks;

/// <summary>An atomic add into one of 256 bins.</summary>
internal static class Histogram
{
    public static void Kernel(int n, byte[] values, int[] bins)
    {
        int i = Grid.Index.X;
        if (i < n)
            Atomic.Add(ref bins[(int)values[i]], 1);
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static void Element(int i, int n, byte[] values, int[] bins) =>
        Interlocked.Increment(ref bins[(int)values[i]]);
}
