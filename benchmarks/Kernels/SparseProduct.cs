namespace Cilica.Benchmarks;

/// <summary>A matrix in compressed rows of uneven lengths, times a vector.</summary>
internal static class SparseProduct
{
    public static void Kernel(int n, int[] starts, int[] columns, float[] values, float[] x, float[] y)
    {
        int i = Grid.Index.X;
        if (i < n)
            Element(i, n, starts, columns, values, x, y);
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static void Element(int i, int n, int[] starts, int[] columns, float[] values, float[] x, float[] y)
    {
        float sum = 0;
        for (int k = starts[i]; k < starts[i + 1]; k++)
            sum += values[k] * x[columns[k]];
        y[i] = sum;
    }
}
