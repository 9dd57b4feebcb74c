using System.Runtime.CompilerServices;

namespace Cilica.Tests;

/// <summary>Barriers, shared memory and warps give the same results on the Emulator as on the devices.</summary>
/// <remarks>Kernels whose threads part ways are unoptimised, as in a Debug build: the Emulator needs that.</remarks>
public sealed class CooperationTests
{
    [Theory, EveryDevice]
    public void ThreadsThatHaveReturnedCountAsArrived(Device device)
    {
        var rows = new int[64, 3];
        device.Launch(1, 64, Vote, rows, 41);
        for (int thread = 0; thread < 64; thread++)
            Assert.Equal(thread < 41 ? (14, 1, 0) : (0, 0, 0), (rows[thread, 0], rows[thread, 1], rows[thread, 2]));
    }

    [Theory, EveryDevice]
    public void EachCallHasItsOwnSharedArray(Device device)
    {
        foreach (Action<long[]> kernel in new Action<long[]>[] { Share, ShareUnoptimised })
        {
            var values = new long[64];
            device.Launch(2, new BlockShape(32, sharedBytes: 32 * sizeof(long)), kernel, values);
            Assert.Equal(Enumerable.Range(0, 64).Select(i => (i ^ 31) * 0x01010101L), values);
        }
    }

    [Theory, EveryDevice]
    public void APartialWarpVotesAndShuffles(Device device)
    {
        const int Threads = 45;
        var rows = new long[Threads, 6];
        device.Launch(1, new Dim3(9, 5), Exchange, rows);

        for (int me = 0; me < Threads; me++)
        {
            int first = me & ~31, self = me;
            static bool Stays(int thread) => thread < Threads && thread % 32 != 6;
            long From(int other) => Stays(other) ? other : self;
            long[] expected = !Stays(me) ? new long[6] :
            [
                Enumerable.Range(first, 32).Where(each => Stays(each) && each % 3 == 0).Sum(each => 1L << each % 32),
                me < 32 ? 2 : 1,
                From((me & ~7) + 5),
                me % 16 >= 3 ? From(me - 3) : me,
                me % 32 < 30 ? From(me + 2) : me,
                (me % 32 ^ 8) < (me % 32 & ~7) + 8 ? From(me ^ 8) : me,
            ];
            Assert.Equal(expected, Enumerable.Range(0, 6).Select(column => rows[self, column]));
        }
    }

    [Theory, EveryDevice]
    public void LanesMeetAgainAfterBranchesAndLoops(Device device)
    {
        var rows = new long[32, 3];
        device.Launch(1, 32, Diverge, rows, 4);

        static long Mask(Func<int, bool> has) => Enumerable.Range(0, 32).Where(has).Sum(lane => 1L << lane);
        for (int lane = 0; lane < 32; lane++)
        {
            int me = lane;
            long inBranches = Enumerable.Range(0, 4).Sum(pass =>
                uint.MaxValue + ((me + pass) % 3 == 0 ? Mask(other => (other + pass) % 3 == 0) : 0));
            long inLoop = Enumerable.Range(0, me % 4).Sum(pass => Mask(other => other % 4 > pass));
            Assert.Equal((inBranches, inLoop, uint.MaxValue), (rows[me, 0], rows[me, 1], rows[me, 2]));
        }
    }

    [EmulatorFact]
    public void DifferentBarriersAreAFaultOnTheEmulator()
    {
        var fault = Assert.Throws<KernelFaultException>(() => Device.Get(DeviceKind.Emulator).Launch(1, 8, Split, 5));
        Assert.Equal((FaultKind.DivergentBarrier, new Dim3(5, 0, 0)), (fault.Kind, fault.ThreadIndex));
    }

    [Theory, EveryDevice]
    public void OneArrayUnderTwoKindsOfParameterStaysOne(Device device)
    {
        int[] plain = [1, 2];
        using DeviceArray<int> onDevice = device.Upload([0, 1, 2]);
        Kernel kernel = Kernel.From(Alias);
        device.Launch(1, 2, kernel, plain, plain, plain);
        device.Launch(1, 2, kernel, onDevice.Slice(1), onDevice.Slice(1), onDevice.Slice(1));
        Assert.Equal([22, 42], plain);
        Assert.Equal([0, 22, 42], onDevice.ToArray());
    }

    [Theory, EveryDevice]
    public void OverlappingSlicesKeepEachOthersWrites(Device device)
    {
        using DeviceArray<byte> bytes = device.Upload<byte>([1, 2, 3, 4, 5, 6]);
        device.Launch(1, 1, Kernel.From(PokeBoth), bytes.Slice(0, 5), bytes.Slice(1));
        Assert.Equal([1, 2, 30, 40, 5, 6], bytes.ToArray());
    }

    private static void Vote(int[,] rows, int staying)
    {
        int me = Block.ThreadIndex.X;
        if (me >= staying)
            return;
        rows[me, 0] = Block.BarrierCount(me % 3 == 0);
        rows[me, 1] = Block.BarrierAll(me < staying) ? 1 : 0;
        rows[me, 2] = Block.BarrierAny(me == staying) ? 1 : 0;
    }

    private static void Share(long[] values) => Gather(values, Fill(0), Fill(8));

    [MethodImpl(MethodImplOptions.NoOptimization)]
    private static void ShareUnoptimised(long[] values)
    {
        int[] low = Fill(0);
        int[] high = Fill(8);
        Gather(values, low, high);
    }

    private static int[] Fill(int shift)
    {
        int[] shared = Block.AllocateShared<int>(32);
        shared[Block.ThreadIndex.X] = Grid.Index.X << shift;
        return shared;
    }

    private static void Gather(long[] values, int[] low, int[] high)
    {
        int me = Block.ThreadIndex.X, other = 31 - me;
        Block.DynamicShared<int>()[2 * me] = Grid.Index.X << 16;
        Block.DynamicShared<int>()[(2 * me) + 1] = 0;
        Block.DynamicShared<byte>()[(8 * me) + 3] = (byte)Grid.Index.X;
        Block.Barrier();
        values[Grid.Index.X] = low[other] + high[other] + Block.DynamicShared<long>()[other];
    }

    private static void Exchange(long[,] rows)
    {
        int me = (Block.ThreadIndex.Y * Block.Size.X) + Block.ThreadIndex.X;
        if (Warp.Lane == 6)
            return;
        rows[me, 0] = Warp.Ballot(me % 3 == 0);
        rows[me, 1] = (Warp.Any(me == 36) ? 1 : 0) + (Warp.All(me != 36) ? 2 : 0);
        rows[me, 2] = Warp.Shuffle(me, 13, 8);
        rows[me, 3] = Warp.ShuffleUp((long)me, 3, 16);
        rows[me, 4] = (long)Warp.ShuffleDown((float)me, 2);
        rows[me, 5] = Warp.ShuffleXor(me, 8, 8);
    }

    [MethodImpl(MethodImplOptions.NoOptimization)]
    private static void Diverge(long[,] rows, int passes)
    {
        int me = Warp.Lane;
        for (int pass = 0; pass < passes; pass++)
        {
            rows[me, 0] += Present();
            if ((me + pass) % 3 == 0)
                rows[me, 0] += Present();
        }
        for (int pass = 0; pass < me % 4; pass++)
            rows[me, 1] += Present();
        rows[me, 2] = Present();
    }

    private static uint Present() => Warp.Ballot(true);

    [MethodImpl(MethodImplOptions.NoOptimization)]
    private static void Split(int at)
    {
        if (Block.ThreadIndex.X < at)
            Block.Barrier();
        else
            Block.Barrier();
    }

    private static void Alias(int[] first, DeviceArray<int> second, int[] third)
    {
        int i = Grid.Index.X;
        first[i] *= 10;
        second[i] += 1;
        third[i] *= 2;
    }

    private static void PokeBoth(byte[] first, byte[] second)
    {
        first[2] = 30;
        second[2] = 40;
    }
}
