namespace Cilica.Benchmarks;

/// <summary>The steps that the Collatz sequence takes to reach 1, in 64 bits. Neighbours differ widely.</summary>
internal static class Collatz
{
    public static void Kernel(int n, int[] steps)
    {
        int i = Grid.Index.X;
        if (i < n)
            Element(i, n, steps);
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static void Element(int i, int n, int[] steps)
    {
        int count = 0;
        for (long value = i + 1; value != 1; count++)
            value = value % 2 == 0 ? value / 2 : 3 * value + 1;
        steps[i] = count;
    }
}
