namespace Cilica.Benchmarks;

/// <summary>A square filter whose radius is an argument. The edges repeat.</summary>
internal static class Convolution
{
    public static void Kernel(int side, int radius, float[] weights, float[] image, float[] result)
    {
        int i = Grid.Index.X;
        if (i < side * side)
            Element(i, side, radius, weights, image, result);
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static void Element(int i, int side, int radius, float[] weights, float[] image, float[] result)
    {
        int x = i % side, y = i / side;
        float sum = 0;
        for (int dy = -radius; dy <= radius; dy++)
        {
            for (int dx = -radius; dx <= radius; dx++)
            {
                int row = Math.Min(Math.Max(y + dy, 0), side - 1), column = Math.Min(Math.Max(x + dx, 0), side - 1);
                sum += weights[(dy + radius) * (2 * radius + 1) + dx + radius] * image[row * side + column];
            }
        }
        result[i] = sum;
    }
}
