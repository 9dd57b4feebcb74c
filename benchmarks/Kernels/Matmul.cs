namespace Cilica.Benchmarks;

/// <summary>Row times column, with no tiling.</summary>
internal static class Matmul
{
    public static void Kernel(int n, float[] a, float[] b, float[] c)
    {
        int i = Grid.Index.X;
        if (i < n * n)
            Element(i, n, a, b, c);
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static void Element(int i, int n, float[] a, float[] b, float[] c)
    {
        int row = i / n, column = i % n;
        float sum = 0;
        for (int k = 0; k < n; k++)
            sum += a[row * n + k] * b[k * n + column];
        c[i] = sum;
    }
}
