using System.Numerics;

namespace Cilica.Algorithms;

/// <summary>
/// Copies the values whose keys pass a test, which gives 1 or 0. <c>ends</c> is where each worker's part of the result
/// ends, which bounds its writes even if the test has changed its mind.
/// </summary>
internal static unsafe class Select
{
    const int Rounds = 8;

    public static void ByThreads<TKey, TTest, TIn, T, TMap>(
        long count, int units, TKey[] keys, TIn[] source, long[] ends, T[] result)
        where TTest : IMap<TKey, long>
        where TMap : IMap<TIn, T>
    {
        var own = new Stretch(Work.Thread, units, count);
        if (own.IsEmpty)
            return;
        long to = Work.Thread == 0 ? 0 : Work.Start(ends)[Work.Thread - 1], end = Work.Start(ends)[Work.Thread];
        // Writing every value, and stepping on only from those that pass, leaves no branch to mispredict.
        for (long at = own.Start; at < own.End && to < end; at++)
        {
            Work.Start(result)[to] = TMap.Apply(Work.Start(source)[at], at);
            to += TTest.Apply(Work.Start(keys)[at], at);
        }
    }

    public static void ByWarps<TKey, TTest, TIn, T, TMap>(
        long count, int units, TKey[] keys, TIn[] source, long[] ends, T[] result)
        where TTest : IMap<TKey, long>
        where TMap : IMap<TIn, T>
    {
        var own = new Stretch(Work.Warp, units, count);
        long to = Work.Warp == 0 || own.IsEmpty ? 0 : Work.Start(ends)[Work.Warp - 1];
        long end = own.IsEmpty ? 0 : Work.Start(ends)[Work.Warp];
        TKey* loaded = Work.Local<TKey>(Rounds);
        for (long done = 0; done < own.FullLength; done += Rounds * Warp.Size)
        {
            long first = own.Start + done + Work.Lane;
            int present = Work.Present(own.End - first, Rounds * Warp.Size);
            for (int round = 0; round < Rounds; round++)
            {
                if (round * Warp.Size < present)
                    loaded[round] = Work.Start(keys)[first + (round * Warp.Size)];
            }
            for (int round = 0; round < Rounds; round++)
            {
                long at = first + (round * Warp.Size);
                bool passes = round * Warp.Size < present && TTest.Apply(loaded[round], at) != 0;
                uint passing = Warp.Ballot(passes);
                long place = to + BitOperations.PopCount(passing & ((1u << Work.Lane) - 1));
                if (passes && place < end)
                    Work.Start(result)[place] = TMap.Apply(Work.Start(source)[at], at);
                to += BitOperations.PopCount(passing);
            }
        }
    }
}
