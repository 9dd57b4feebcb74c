namespace Cilica.Benchmarks;

/// <summary>c = a + scale * b in double precision, by a fixed number of threads.</summary>
internal static class GridStride
{
    public static void Kernel(int n, double scale, double[] a, double[] b, double[] c)
    {
        for (int i = Grid.Index.X; i < n; i += Grid.Size.X)
            Element(i, n, scale, a, b, c);
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static void Element(int i, int n, double scale, double[] a, double[] b, double[] c) =>
        c[i] = a[i] + scale * b[i];
}
