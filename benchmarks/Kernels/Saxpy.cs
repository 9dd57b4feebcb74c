namespace Cilica.Benchmarks;

/// <summary>y = a * x + y.</summary>
internal static class Saxpy
{
    public static void Kernel(int n, float a, float[] x, float[] y)
    {
        int i = Grid.Index.X;
        if (i < n)
            Element(i, n, a, x, y);
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static void Element(int i, int n, float a, float[] x, float[] y) => y[i] = a * x[i] + y[i];
}
