using Cilica.Intrinsics;

namespace Cilica.Algorithms;

/// <summary>
/// What a warp takes in one step: several rounds, so that enough loads are in flight. In each round a lane has a few
/// neighbouring elements, which one instruction loads.
/// </summary>
internal static unsafe class Tile<TIn, T, TMap, TCombination>
    where TMap : IMap<TIn, T>
    where TCombination : ICombination<T>
{
    public const int Rounds = 4;

    public static int ItemsOf<TWidest>() =>
        TypeInfo.Size<TWidest>() > 8 ? 1 : TypeInfo.Size<TWidest>() > 4 ? 2 : TypeInfo.Size<TWidest>() > 2 ? 4 : 8;

    /// <summary>Of a lane's first element in a round, within the tile.</summary>
    public static int Offset(int round, int items) => ((round * Warp.Size) + Work.Lane) * items;

    public static void Load(TIn* source, int present, int items, TIn* own)
    {
        if (present == Rounds * Warp.Size * items)
        {
            for (int i = 0; i < Rounds * items; i++)
                own[i] = source[Offset(i / items, items) + (i % items)];
            return;
        }
        for (int i = 0; i < Rounds * items; i++)
        {
            if (Offset(i / items, items) + (i % items) < present)
                own[i] = source[Offset(i / items, items) + (i % items)];
        }
    }

    /// <summary>Maps a lane's elements of a round, of which it may have none, and gives their total.</summary>
    public static T Fold(TIn* own, int held, int items, long index, T* running)
    {
        T total = default!;
        for (int i = 0; i < items; i++)
        {
            if (i < held)
                total = i == 0 ? TMap.Apply(own[i], index) : TCombination.Apply(total, TMap.Apply(own[i], index + i));
            running[i] = total;
        }
        return total;
    }

    /// <summary>The total of this lane and those below. Lanes that hold nothing come last.</summary>
    public static T Scan(T own, bool isHeld)
    {
        for (int step = 0; step < 5; step++)
        {
            T below = Warp.Shuffle(own, Work.Lane - (1 << step));
            if (isHeld && Work.Lane >= 1 << step)
                own = TCombination.Apply(below, own);
        }
        return own;
    }

    /// <summary>The last lane that holds any of a round's elements, when so many are left.</summary>
    public static int LastLane(int left, int items) => (Work.Present(left, Warp.Size * items) - 1) / items;
}
