namespace Cilica.Benchmarks;

/// <summary>The size of the pull on each body from all the others.</summary>
internal static class NBody
{
    public static void Kernel(int n, float[] x, float[] y, float[] z, float[] pull)
    {
        int i = Grid.Index.X;
        if (i < n)
            Element(i, n, x, y, z, pull);
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static void Element(int i, int n, float[] x, float[] y, float[] z, float[] pull)
    {
        float px = x[i], py = y[i], pz = z[i], ax = 0, ay = 0, az = 0;
        for (int j = 0; j < n; j++)
        {
            float dx = x[j] - px, dy = y[j] - py, dz = z[j] - pz;
            float inverse = 1f / MathF.Sqrt(dx * dx + dy * dy + dz * dz + 0.01f);
            float cube = inverse * inverse * inverse;
            ax += dx * cube;
            ay += dy * cube;
            az += dz * cube;
        }
        pull[i] = MathF.Sqrt(ax * ax + ay * ay + az * az);
    }
}
