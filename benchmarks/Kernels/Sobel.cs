namespace Cilica.Benchmarks;

/// <summary>Edge strength in an image of bytes, on a 2-D grid of threads.</summary>
internal static class Sobel
{
    public static void Kernel(int width, int height, byte[] image, byte[] edges)
    {
        int x = Grid.Index.X, y = Grid.Index.Y;
        if (x < width && y < height)
            Element(x, y, width, height, image, edges);
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static void Element(int x, int y, int width, int height, byte[] image, byte[] edges)
    {
        if (x == 0 || y == 0 || x == width - 1 || y == height - 1)
            return;
        int i = y * width + x, up = i - width, down = i + width;
        int gx = image[up + 1] - image[up - 1] + 2 * (image[i + 1] - image[i - 1]) + image[down + 1] - image[down - 1];
        int gy = image[down - 1] + 2 * image[down] + image[down + 1] - image[up - 1] - 2 * image[up] - image[up + 1];
        edges[i] = (byte)Math.Min((int)MathF.Sqrt(gx * gx + gy * gy), 255);
    }
}
