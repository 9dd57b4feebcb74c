using Cilica;
using Cudafy;

namespace Conformance;

public static class Cooperation
{
    // The first block is far the longest: it lasts until the others are done, or it gives up.
    public static void OutlastOtherBlocks(int[] done)
    {
        if (Block.Index.X != 0)
        {
            Atomic.Add(ref done[0], 1);
            return;
        }
        for (long tries = 1L << 35; tries > 0 && done[1] != Grid.BlockCount.X - 1; tries--)
            done[1] = System.Threading.Volatile.Read(ref done[0]);
    }

    public static void SumBlocks(GThread thread, int[] values, int[] sums)
    {
        int[] partial = thread.AllocateShared<int>("partial", 64);
        int me = thread.threadIdx.x;
        partial[me] = values[thread.blockIdx.x * thread.blockDim.x + me];
        thread.SyncThreads();
        for (int step = thread.blockDim.x / 2; step > 0; step /= 2)
        {
            if (me < step)
            {
                partial[me] += partial[me + step];
            }
            thread.SyncThreads();
        }
        if (me == 0)
        {
            sums[thread.blockIdx.x] = partial[0];
        }
    }

    public static void FlipTile(int[,] values)
    {
        int[,] tile = Block.AllocateShared<int>(4, 8);
        Dim3 me = Block.ThreadIndex;
        tile[me.Y, me.X] = values[me.Y, me.X];
        Block.Barrier();
        values[me.Y, me.X] = tile[3 - me.Y, 7 - me.X];
    }

    public static void ReverseWithEarlyReturn(int[] values, int count)
    {
        int[] copy = Block.AllocateShared<int>(64);
        int me = Block.ThreadIndex.X;
        if (me >= count)
        {
            return;
        }
        copy[me] = values[me];
        Block.Barrier();
        values[me] = copy[count - 1 - me];
    }

    public static void ReverseThroughDynamic(int[] values, int[] length)
    {
        int[] copy = Block.DynamicShared<int>();
        int me = Block.ThreadIndex.X;
        copy[copy.Length - 1 - me] = values[me];
        Block.Barrier();
        values[me] = copy[copy.Length - Block.Size.X + me];
        if (me == 0)
        {
            length[0] = copy.Length;
        }
    }

    public static void Tally(int[] totals, float[] sum, int[] tickets)
    {
        int i = Grid.Index.X;
        tickets[i] = Atomic.Add(ref totals[0], 1);
        Atomic.Min(ref totals[1], 5 - i);
        Atomic.Max(ref totals[2], 3 * i);
        Atomic.And(ref totals[3], ~(1 << (i % 20)));
        Atomic.Or(ref totals[4], 1 << (i % 12));
        Atomic.Xor(ref totals[5], i * i);
        Atomic.Add(ref totals[7], Atomic.Exchange(ref totals[6], i));
        if (Atomic.CompareExchange(ref totals[8], i + 1, 0) == 0)
        {
            Atomic.Add(ref totals[9], i + 1);
        }
        Atomic.Add(ref sum[0], 0.5f);
    }
}
