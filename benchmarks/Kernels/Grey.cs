namespace Cilica.Benchmarks;

/// <summary>The brightness of pixels of three bytes.</summary>
internal static class Grey
{
    public static void Kernel(int n, byte[] colours, byte[] grey)
    {
        int i = Grid.Index.X;
        if (i < n)
            Element(i, n, colours, grey);
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static void Element(int i, int n, byte[] colours, byte[] grey)
    {
        grey[i] = (byte)((77 * colours[3 * i] + 150 * colours[3 * i + 1] + 29 * colours[3 * i + 2]) >> 8);
    }
}
