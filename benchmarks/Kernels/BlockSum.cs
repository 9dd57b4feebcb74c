namespace Cilica.Benchmarks;

/// <summary>The sum of each block's values, by a tree in shared memory.</summary>
internal static class BlockSum
{
    public const int Threads = 256;

    public static void Kernel(int n, int[] values, int[] sums)
    {
        int[] partial = Block.AllocateShared<int>(Threads);
        int i = Grid.Index.X, t = Block.ThreadIndex.X;
        partial[t] = i < n ? values[i] : 0;
        Block.Barrier();
        for (int distance = Threads / 2; distance > 0; distance /= 2)
        {
            if (t < distance)
                partial[t] += partial[t + distance];
            Block.Barrier();
        }
        if (t == 0)
            sums[Block.Index.X] = partial[0];
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static void Element(int block, int n, int[] values, int[] sums)
    {
        int sum = 0;
        for (int i = block * Threads; i < Math.Min(n, (block + 1) * Threads); i++)
            sum += values[i];
        sums[block] = sum;
    }
}
