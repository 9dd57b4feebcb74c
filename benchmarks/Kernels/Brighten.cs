namespace Cilica.Benchmarks;

/// <summary>A saturating add on bytes.</summary>
internal static class Brighten
{
    public static void Kernel(int n, int amount, byte[] source, byte[] result)
    {
        int i = Grid.Index.X;
        if (i < n)
            Element(i, n, amount, source, result);
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static void Element(int i, int n, int amount, byte[] source, byte[] result) =>
        result[i] = (byte)Math.Min(source[i] + amount, 255);
}
