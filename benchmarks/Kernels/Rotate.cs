namespace Cilica.Benchmarks;

/// <summary>An image turned about its middle, with bilinear sampling.</summary>
internal static class Rotate
{
    public static void Kernel(int width, int height, float[] image, float[] result)
    {
        int x = Grid.Index.X, y = Grid.Index.Y;
        if (x < width && y < height)
            Element(x, y, width, height, image, result);
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static void Element(int x, int y, int width, int height, float[] image, float[] result)
    {
        float dx = x - width / 2, dy = y - height / 2;
        float u = 0.8f * dx - 0.6f * dy + width / 2, v = 0.6f * dx + 0.8f * dy + height / 2;
        if (u < 0f || v < 0f || u >= width - 1 || v >= height - 1)
            return;
        int left = (int)u, top = (int)v, i = top * width + left;
        float across = u - left, down = v - top;
        float upper = image[i] + across * (image[i + 1] - image[i]);
        float lower = image[i + width] + across * (image[i + width + 1] - image[i + width]);
        result[y * width + x] = upper + down * (lower - upper);
    }
}
