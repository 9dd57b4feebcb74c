using Cilica;
using Cudafy;
using Cudafy.Atomics;

namespace Conformance;

public static class Atomics
{
    private const int Operations = 8;

    private interface IUpdate<T>
    {
        static abstract T Apply(ref T cell, int operation, T value, T expected);
    }

    public static void UpdateInt32(int[] values, int[,] cells, int[,,] own) => Update<int, All>(values, cells, own);

    public static void UpdateUInt32(uint[] values, uint[,] cells, uint[,,] own) =>
        Update<uint, All>(values, cells, own);

    public static void UpdateInt64(long[] values, long[,] cells, long[,,] own) => Update<long, All>(values, cells, own);

    public static void UpdateUInt64(ulong[] values, ulong[,] cells, ulong[,,] own) =>
        Update<ulong, All>(values, cells, own);

    public static void UpdateSingle(float[] values, float[,] cells, float[,,] own) =>
        Update<float, All>(values, cells, own);

    public static void UpdateDouble(double[] values, double[,] cells, double[,,] own) =>
        Update<double, All>(values, cells, own);

    public static void Cycle(GThread thread, uint[] cells, uint limit)
    {
        thread.atomicInc(ref cells[0], limit);
        thread.atomicDec(ref cells[1], limit);
    }

    // `cells` has a row each for global memory, shared memory, and both again through a reference that may be any.
    // `own` gets what an update of a thread's variable gave and left, directly and through such a reference.
    private static void Update<T, TUpdate>(T[] values, T[,] cells, T[,,] own) where TUpdate : IUpdate<T>
    {
        T[,] shared = Block.AllocateShared<T>(2, Operations);
        int me = Block.ThreadIndex.X;
        T start = values[values.Length - 1];
        if (me < 2 * Operations)
        {
            shared[me / Operations, me % Operations] = start;
        }
        Block.Barrier();
        for (int operation = 0; operation < Operations; operation++)
        {
            TUpdate.Apply(ref cells[0, operation], operation, values[me], start);
            TUpdate.Apply(ref shared[0, operation], operation, values[me], start);
            T local = start;
            own[me, operation, 0] = TUpdate.Apply(ref local, operation, values[me], start);
            own[me, operation, 1] = local;
            T reached = start;
            for (int pass = 0; pass < cells.GetLength(0) - 1; pass++)
            {
                int space = (pass + me) % 3;
                ref T any = ref space == 0 ? ref cells[2, operation]
                    : ref space == 1 ? ref shared[1, operation] : ref reached;
                TUpdate.Apply(ref any, operation, values[me], start);
            }
            own[me, operation, 2] = reached;
        }
        Block.Barrier();
        if (me < 2 * Operations)
        {
            cells[1 + (me / Operations * 2), me % Operations] = shared[me / Operations, me % Operations];
        }
    }

    private struct All : IUpdate<int>, IUpdate<uint>, IUpdate<long>, IUpdate<ulong>, IUpdate<float>, IUpdate<double>
    {
        public static int Apply(ref int cell, int operation, int value, int expected) => operation switch
        {
            1 => Atomic.Min(ref cell, value),
            2 => Atomic.Max(ref cell, value),
            3 => Atomic.Exchange(ref cell, value),
            4 => Atomic.CompareExchange(ref cell, value, expected),
            5 => Atomic.And(ref cell, value),
            6 => Atomic.Or(ref cell, value),
            7 => Atomic.Xor(ref cell, value),
            _ => Atomic.Add(ref cell, value),
        };

        public static uint Apply(ref uint cell, int operation, uint value, uint expected) => operation switch
        {
            1 => Atomic.Min(ref cell, value),
            2 => Atomic.Max(ref cell, value),
            3 => Atomic.Exchange(ref cell, value),
            4 => Atomic.CompareExchange(ref cell, value, expected),
            5 => Atomic.And(ref cell, value),
            6 => Atomic.Or(ref cell, value),
            7 => Atomic.Xor(ref cell, value),
            _ => Atomic.Add(ref cell, value),
        };

        public static long Apply(ref long cell, int operation, long value, long expected) => operation switch
        {
            1 => Atomic.Min(ref cell, value),
            2 => Atomic.Max(ref cell, value),
            3 => Atomic.Exchange(ref cell, value),
            4 => Atomic.CompareExchange(ref cell, value, expected),
            5 => Atomic.And(ref cell, value),
            6 => Atomic.Or(ref cell, value),
            7 => Atomic.Xor(ref cell, value),
            _ => Atomic.Add(ref cell, value),
        };

        public static ulong Apply(ref ulong cell, int operation, ulong value, ulong expected) => operation switch
        {
            1 => Atomic.Min(ref cell, value),
            2 => Atomic.Max(ref cell, value),
            3 => Atomic.Exchange(ref cell, value),
            4 => Atomic.CompareExchange(ref cell, value, expected),
            5 => Atomic.And(ref cell, value),
            6 => Atomic.Or(ref cell, value),
            7 => Atomic.Xor(ref cell, value),
            _ => Atomic.Add(ref cell, value),
        };

        public static float Apply(ref float cell, int operation, float value, float expected) => operation switch
        {
            1 => Atomic.Min(ref cell, value),
            2 => Atomic.Max(ref cell, value),
            3 => Atomic.Exchange(ref cell, value),
            4 => Atomic.CompareExchange(ref cell, value, expected),
            _ => Atomic.Add(ref cell, value),
        };

        public static double Apply(ref double cell, int operation, double value, double expected) => operation switch
        {
            1 => Atomic.Min(ref cell, value),
            2 => Atomic.Max(ref cell, value),
            3 => Atomic.Exchange(ref cell, value),
            4 => Atomic.CompareExchange(ref cell, value, expected),
            _ => Atomic.Add(ref cell, value),
        };
    }
}
