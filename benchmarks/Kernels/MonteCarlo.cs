namespace Cilica.Benchmarks;

/// <summary>Throws darts at a quarter circle, with one xorshift generator a thread.</summary>
internal static class MonteCarlo
{
    public static void Kernel(int n, int darts, int[] hits)
    {
        int i = Grid.Index.X;
        if (i < n)
            Element(i, n, darts, hits);
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static void Element(int i, int n, int darts, int[] hits)
    {
        uint state = (uint)i * 2654435761u + 1u;
        int inside = 0;
        for (int dart = 0; dart < darts; dart++)
        {
            state = Next(state);
            float x = (int)(state >> 8) / 16777216f;
            state = Next(state);
            float y = (int)(state >> 8) / 16777216f;
            if (x * x + y * y <= 1f)
                inside++;
        }
        hits[i] = inside;
    }

    private static uint Next(uint state)
    {
        state ^= state << 13;
        state ^= state >> 17;
        return state ^ (state << 5);
    }
}
