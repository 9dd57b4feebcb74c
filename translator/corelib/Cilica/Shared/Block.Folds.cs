using System;

namespace Cilica;

// These are barriers. They take in the threads that have not returned, in order. An operation must be associative.
public static partial class Block
{
    /// <summary>Combines the values of all threads, and gives each the result.</summary>
    public static T Reduce<T>(T value, Func<T, T, T> combine)
    {
        TryCombineWarps(Warp.InclusiveScan(value, combine), combine, false, out T total);
        return total;
    }

    /// <summary>Combines the values of this thread and those before it.</summary>
    public static T InclusiveScan<T>(T value, Func<T, T, T> combine)
    {
        T inWarp = Warp.InclusiveScan(value, combine);
        return TryCombineWarps(inWarp, combine, true, out T earlier) ? combine(earlier, inWarp) : inWarp;
    }

    /// <summary>Combines a seed and the values of the threads before this one.</summary>
    public static T ExclusiveScan<T>(T value, T seed, Func<T, T, T> combine)
    {
        T inWarp = Warp.InclusiveScan(value, combine);
        return Warp.Precede(
            inWarp, TryCombineWarps(inWarp, combine, true, out T earlier) ? combine(seed, earlier) : seed, combine);
    }

    /// <summary>Adds the values of all threads, and gives each the sum.</summary>
    public static int Sum(int value) => Reduce(value, (a, b) => a + b);

    /// <summary>Adds the values of all threads, and gives each the sum.</summary>
    public static long Sum(long value) => Reduce(value, (a, b) => a + b);

    /// <summary>Adds the values of all threads, and gives each the sum.</summary>
    public static float Sum(float value) => Reduce(value, (a, b) => a + b);

    /// <summary>Adds the values of all threads, and gives each the sum.</summary>
    public static double Sum(double value) => Reduce(value, (a, b) => a + b);

    private static bool TryCombineWarps<T>(T inWarp, Func<T, T, T> combine, bool earlierOnly, out T total)
    {
        T[] totals = Scratch<T>(32);
        uint[] present = Scratch<uint>(1);
        int own = ((((ThreadIndex.Z * Size.Y) + ThreadIndex.Y) * Size.X) + ThreadIndex.X) / Warp.Size;
        bool isLast = Warp.Lane == Warp.Highest(Warp.Ballot(true));
        if (isLast)
            Atomic.Exchange(ref present[0], 0);
        Barrier();
        if (isLast)
        {
            totals[own & 31] = inWarp;
            Atomic.Or(ref present[0], 1u << own);
        }
        Barrier();

        uint warps = earlierOnly ? present[0] & ((1u << own) - 1) : present[0];
        total = inWarp;
        for (uint left = warps; left != 0; left &= left - 1)
        {
            T next = totals[Warp.Highest(left & (0 - left)) & 31];
            total = left == warps ? next : combine(total, next);
        }
        Barrier();
        return warps != 0;
    }
}
