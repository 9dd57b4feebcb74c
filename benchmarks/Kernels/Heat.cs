namespace Cilica.Benchmarks;

/// <summary>One step of diffusion by a five-point stencil, on a 2-D grid of threads.</summary>
internal static class Heat
{
    public static void Kernel(int width, int height, float[] now, float[] next)
    {
        int x = Grid.Index.X, y = Grid.Index.Y;
        if (x < width && y < height)
            Element(x, y, width, height, now, next);
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static void Element(int x, int y, int width, int height, float[] now, float[] next)
    {
        int i = y * width + x;
        if (x == 0 || y == 0 || x == width - 1 || y == height - 1)
            next[i] = now[i];
        else
            next[i] = now[i] + 0.2f * (now[i - 1] + now[i + 1] + now[i - width] + now[i + width] - 4f * now[i]);
    }
}
