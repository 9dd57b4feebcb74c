using Cilica;

namespace Conformance;

public static class Barriers
{
    public static void CountVotes(int[,] rows, int staying)
    {
        int me = Block.ThreadIndex.X;
        if (me >= staying)
        {
            return;
        }
        rows[me, 0] = Block.BarrierCount(me % 3 == 0);
        rows[me, 1] = Block.BarrierCount(true);
        rows[me, 2] = Block.BarrierAny(me == 40) ? 1 : 0;
        rows[me, 3] = Block.BarrierAll(me < 50) ? 1 : 0;
    }

    public static void LeaveOneByOne(int[] totals, int[] lastRounds)
    {
        int[] cells = Block.AllocateShared<int>(96);
        int me = Block.ThreadIndex.X;
        for (int round = 0; ; round++)
        {
            cells[me] = round + 1;
            Block.Barrier();
            totals[me] += cells[(me + 33) % Block.Size.X];
            Block.Barrier();
            if (round == lastRounds[me])
            {
                return;
            }
        }
    }

    public static void StaticBesideDynamic(long[] values)
    {
        byte[] bytes = Block.AllocateShared<byte>(33);
        long[] words = Block.DynamicShared<long>();
        int[,,] cube = Block.AllocateShared<int>(2, 4, 4);
        int me = Block.ThreadIndex.X;
        bytes[me] = (byte)me;
        words[me] = values[Grid.Index.X] << 32;
        cube[me / 16, me / 4 % 4, me % 4] = me << 8;
        Block.Barrier();
        int other = 31 - me;
        values[Grid.Index.X] = bytes[other] + words[other] + cube[other / 16, other / 4 % 4, other % 4];
    }

    // Blocks share data through atomics alone, as OpenCL promises nothing else between them.
    public static void LastBlockSums(int[] values, int[] partial, int[] ticketAndTotal)
    {
        int[] sum = Block.AllocateShared<int>(1);
        int me = Block.ThreadIndex.X;
        if (me == 0)
        {
            sum[0] = 0;
        }
        Block.Barrier();
        Atomic.Add(ref sum[0], values[Grid.Index.X]);
        Block.Fence();
        Block.Barrier();
        bool isLast = false;
        if (me == 0)
        {
            Atomic.Exchange(ref partial[Block.Index.X], sum[0]);
            Grid.Fence();
            isLast = Atomic.Add(ref ticketAndTotal[0], 1) == Grid.BlockCount.X - 1;
        }
        if (Block.BarrierAny(isLast) && me < partial.Length)
        {
            Atomic.Add(ref ticketAndTotal[1], Atomic.Or(ref partial[me], 0));
        }
    }

    public static void SplitAtBarriers(int[] values, int split)
    {
        int me = Block.ThreadIndex.X;
        if (me < split)
        {
            values[me] = 1;
            Block.Barrier();
            values[me] += 2;
        }
        else
        {
            Block.Barrier();
            values[me] = 5;
        }
    }
}
