using Cilica;

namespace Conformance;

// Each thread fills its own row of `rows`.
public static class Warps
{
    private static int Me => (((Block.ThreadIndex.Z * Block.Size.Y) + Block.ThreadIndex.Y) * Block.Size.X)
        + Block.ThreadIndex.X;

    public static void Exchange(long[,] rows, int width, int leaving)
    {
        int me = Me;
        if (((leaving >> Warp.Lane) & 1) != 0)
        {
            return;
        }
        rows[me, 0] = Warp.Ballot(me % 3 == 0);
        rows[me, 1] = (Warp.Any(me == 36) ? 1 : 0) + (Warp.All(me != 36) ? 2 : 0);
        rows[me, 2] = Warp.Shuffle(me, 35, width);
        rows[me, 3] = Warp.ShuffleUp(me * 0x100000001L, 3, width);
        rows[me, 4] = (long)Warp.ShuffleDown(me * 1e12, 2, width);
        Mixed other = Warp.ShuffleXor(new Mixed { Small = (byte)me, Large = (long)me << 40, Real = me }, 5, width);
        rows[me, 5] = other.Small + other.Large + ((long)other.Real << 20);
    }

    public static void SumInFirstWarp(int[] values, int[] sums)
    {
        int[] partial = Block.AllocateShared<int>(32);
        int me = Me;
        int sum = SumOfWarp(values[Grid.Index.X]);
        if (Warp.Lane == 0)
        {
            partial[me / 32] = sum;
        }
        Block.Barrier();
        if (me < 32)
        {
            sum = SumOfWarp(me < Block.Size.X / 32 ? partial[me] : 0);
        }
        if (me == 0)
        {
            sums[Block.Index.X] = sum;
        }
    }

    public static void Diverge(long[,] rows, int rounds)
    {
        int me = Me;
        int value = me;
        for (int round = 0; round < rounds; round++)
        {
            value += Warp.ShuffleXor(value, 1);
            if (((me >> 2) + round) % 3 == 0)
            {
                value += 7 * Warp.ShuffleXor(value, 2);
                rows[me, 1] += Warp.Ballot(true);
            }
        }
        rows[me, 0] = value;
        for (int round = 0; round < me % 4; round++)
        {
            rows[me, 2] += Warp.Ballot(true);
        }
        rows[me, 3] = Warp.Ballot(true);
    }

    public static void RotateThroughShared(int[] values, int rounds)
    {
        int[] ring = Block.AllocateShared<int>(64);
        int me = Me;
        int value = values[me];
        for (int round = 0; round < rounds; round++)
        {
            ring[me] = value;
            Warp.Barrier();
            value = ring[(me & ~31) + ((me + 1) & 31)];
            Warp.Barrier();
        }
        values[me] = value;
    }

    private static int SumOfWarp(int value)
    {
        for (int delta = 16; delta > 0; delta /= 2)
        {
            value += Warp.ShuffleDown(value, delta);
        }
        return value;
    }

    private struct Mixed
    {
        public byte Small;
        public long Large;
        public float Real;
    }
}
