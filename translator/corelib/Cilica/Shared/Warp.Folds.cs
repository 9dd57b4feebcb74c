using System;
using Cudafy.IntegerIntrinsics;

namespace Cilica;

// These take in the lanes that make the call together, in order. An operation must be associative.
public static partial class Warp
{
    /// <summary>Combines the values of all lanes, and gives each the result.</summary>
    public static T Reduce<T>(T value, Func<T, T, T> combine) =>
        Shuffle(InclusiveScan(value, combine), Highest(Ballot(true)));

    /// <summary>Combines the values of this lane and those below it.</summary>
    public static T InclusiveScan<T>(T value, Func<T, T, T> combine)
    {
        uint below = LanesBelow();
        for (int step = 0; step < 5; step++)
        {
            T earlier = Shuffle(value, Highest(WithoutHighest(below, (1 << step) - 1)));
            if (Bits.Count(below) >= 1 << step)
                value = combine(earlier, value);
        }
        return value;
    }

    /// <summary>Combines a seed and the values of the lanes below this one.</summary>
    public static T ExclusiveScan<T>(T value, T seed, Func<T, T, T> combine) =>
        Precede(InclusiveScan(value, combine), seed, combine);

    /// <summary>Adds the values of all lanes, and gives each the sum.</summary>
    public static int Sum(int value) => Reduce(value, (a, b) => a + b);

    /// <summary>Adds the values of all lanes, and gives each the sum.</summary>
    public static long Sum(long value) => Reduce(value, (a, b) => a + b);

    /// <summary>Adds the values of all lanes, and gives each the sum.</summary>
    public static float Sum(float value) => Reduce(value, (a, b) => a + b);

    /// <summary>Adds the values of all lanes, and gives each the sum.</summary>
    public static double Sum(double value) => Reduce(value, (a, b) => a + b);

    /// <summary>Turns an inclusive scan into an exclusive one.</summary>
    internal static T Precede<T>(T inclusive, T seed, Func<T, T, T> combine)
    {
        uint below = LanesBelow();
        T earlier = Shuffle(inclusive, Highest(below));
        return below == 0 ? seed : combine(seed, earlier);
    }

    internal static int Highest(uint lanes) => 31 - Bits.LeadingZeros(lanes);

    private static uint LanesBelow() => Ballot(true) & ((1u << Lane) - 1);

    private static uint WithoutHighest(uint lanes, int count)
    {
        if ((lanes & (lanes + 1)) == 0)
            return lanes >> count;
        for (; count > 0 && lanes != 0; count--)
            lanes ^= 1u << Highest(lanes);
        return lanes;
    }
}
