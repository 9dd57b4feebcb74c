namespace Cilica.Benchmarks;

/// <summary>Escape times over -2..1 by -1.5..1.5. Neighbouring threads loop for different lengths of time.</summary>
internal static class Mandelbrot
{
    public static void Kernel(int width, int height, int maxSteps, int[] steps)
    {
        int i = Grid.Index.X;
        if (i < width * height)
            Element(i, width, height, maxSteps, steps);
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static void Element(int i, int width, int height, int maxSteps, int[] steps) =>
        steps[i] = Escape(i, width, height, maxSteps);

    public static int Escape(int i, int width, int height, int maxSteps)
    {
        float cr = -2f + 3f * (i % width) / width, ci = -1.5f + 3f * (i / width) / height;
        float zr = 0, zi = 0;
        int steps = 0;
        for (; steps < maxSteps && zr * zr + zi * zi <= 4f; steps++)
            (zr, zi) = (zr * zr - zi * zi + cr, 2f * zr * zi + ci);
        return steps;
    }
}
