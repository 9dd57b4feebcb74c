namespace Cilica.Benchmarks;

/// <summary>An atomic add of floats into one cell.</summary>
internal static class AtomicSum
{
    public static void Kernel(int n, float[] values, float[] total)
    {
        int i = Grid.Index.X;
        if (i < n)
            Element(i, n, values, total);
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static void Element(int i, int n, float[] values, float[] total) => Atomic.Add(ref total[0], values[i]);
}
