namespace Cilica.Benchmarks;

/// <summary>A sine, a cosine and an exponential in double precision.</summary>
internal static class Trig
{
    public static void Kernel(int n, double[] v, double[] result)
    {
        int i = Grid.Index.X;
        if (i < n)
            Element(i, n, v, result);
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static void Element(int i, int n, double[] v, double[] result) =>
        result[i] = Math.Sin(v[i]) * Math.Cos(v[i]) + Math.Exp(-v[i]);
}
