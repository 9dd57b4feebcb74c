namespace Cilica.Benchmarks;

/// <summary>The running sums within each block, by doubling steps in shared memory.</summary>
internal static class BlockScan
{
    public const int Threads = 256;

    public static void Kernel(int n, int[] values, int[] sums)
    {
        int[] running = Block.AllocateShared<int>(Threads);
        int i = Grid.Index.X, t = Block.ThreadIndex.X;
        running[t] = i < n ? values[i] : 0;
        for (int distance = 1; distance < Threads; distance *= 2)
        {
            Block.Barrier();
            int earlier = t >= distance ? running[t - distance] : 0;
            Block.Barrier();
            running[t] += earlier;
        }
        if (i < n)
            sums[i] = running[t];
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static void Element(int block, int n, int[] values, int[] sums)
    {
        int sum = 0;
        for (int i = block * Threads; i < Math.Min(n, (block + 1) * Threads); i++)
            sums[i] = sum += values[i];
    }
}
