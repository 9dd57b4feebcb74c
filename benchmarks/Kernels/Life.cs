namespace Cilica.Benchmarks;

/// <summary>A step of the Game of Life, on a board whose edges wrap round.</summary>
internal static class Life
{
    public static void Kernel(int width, int height, byte[] now, byte[] next)
    {
        int x = Grid.Index.X, y = Grid.Index.Y;
        if (x < width && y < height)
            Element(x, y, width, height, now, next);
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static void Element(int x, int y, int width, int height, byte[] now, byte[] next)
    {
        int around = 0;
        for (int dy = -1; dy <= 1; dy++)
        {
            for (int dx = -1; dx <= 1; dx++)
                around += now[(y + dy + height) % height * width + (x + dx + width) % width];
        }
        int i = y * width + x;
        next[i] = (byte)(around == 3 || (around == 4 && now[i] == 1) ? 1 : 0);
    }
}
