using Cilica.Intrinsics;

namespace Cilica.Algorithms;

/// <summary>
/// Each worker goes on from the running total at the end of the last one's stretch, and the first from any seed. An
/// exclusive scan has one.
/// </summary>
internal static unsafe class Scan
{
    public static void ByThreads<TIn, T, TMap, TCombination>(
        long count, int units, TIn[] source, T[] carries, T[] result, int isExclusive, int hasSeed, T seed)
        where TMap : IMap<TIn, T>
        where TCombination : ICombination<T>
    {
        var own = new Stretch(Work.Thread, units, count);
        if (own.IsEmpty)
            return;
        TIn* values = Work.Start(source);
        T* results = Work.Start(result);
        long at = own.Start;
        T total = Work.Thread != 0 ? Work.Start(carries)[Work.Thread - 1] : seed;
        if (isExclusive != 0)
        {
            for (; at < own.End; at++)
            {
                T value = TMap.Apply(values[at], at);
                results[at] = total;
                total = TCombination.Apply(total, value);
            }
            return;
        }
        if (Work.Thread == 0 && hasSeed == 0)
            results[at++] = total = TMap.Apply(values[0], 0);
        for (; at < own.End; at++)
            results[at] = total = TCombination.Apply(total, TMap.Apply(values[at], at));
    }

    public static void ByWarps<TIn, T, TMap, TCombination>(
        long count, int units, TIn[] source, T[] carries, T[] result, int isExclusive, int hasSeed, T seed)
        where TMap : IMap<TIn, T>
        where TCombination : ICombination<T>
    {
        const int Rounds = Tile<TIn, T, TMap, TCombination>.Rounds;
        var own = new Stretch(Work.Warp, units, count);
        int items = TypeInfo.Size<T>() > TypeInfo.Size<TIn>()
            ? Tile<TIn, T, TMap, TCombination>.ItemsOf<T>()
            : Tile<TIn, T, TMap, TCombination>.ItemsOf<TIn>();
        int tile = Rounds * Warp.Size * items;
        TIn* values = Work.Local<TIn>(Rounds * items);
        T* running = Work.Local<T>(items);
        T* outputs = Work.Local<T>(items);
        bool hasCarry = Work.Warp != 0 || hasSeed != 0;
        T carry = Work.Warp != 0 && !own.IsEmpty ? Work.Start(carries)[Work.Warp - 1] : seed;
        for (long done = 0; done < own.FullLength; done += tile)
        {
            long first = own.Start + done;
            int present = Work.Present(own.End - first, tile);
            Tile<TIn, T, TMap, TCombination>.Load(Work.Start(source) + first, present, items, values);
            for (int round = 0; round < Rounds; round++)
            {
                int offset = Tile<TIn, T, TMap, TCombination>.Offset(round, items), held = present - offset;
                T total = Tile<TIn, T, TMap, TCombination>.Fold(
                    values + (round * items), held, items, first + offset, running);
                total = Tile<TIn, T, TMap, TCombination>.Scan(total, held > 0);
                if (held > 0 && hasCarry)
                    total = TCombination.Apply(carry, total);
                T before = Warp.Shuffle(total, Work.Lane - 1);
                before = Work.Lane == 0 ? carry : before;
                for (int i = 0; i < items; i++)
                {
                    bool hasBefore = i < held && (hasCarry || Work.Lane != 0);
                    running[i] = hasBefore ? TCombination.Apply(before, running[i]) : running[i];
                    outputs[i] = isExclusive == 0 ? running[i] : i == 0 ? before : running[i - 1];
                }
                Store(outputs, held, items, Work.Start(result) + first + offset);
                carry = Warp.Shuffle(total, Warp.Size - 1);
                hasCarry = true;
            }
        }
    }

    static void Store<T>(T* own, int held, int items, T* result)
    {
        if (held >= items)
        {
            for (int i = 0; i < items; i++)
                result[i] = own[i];
            return;
        }
        for (int i = 0; i < items - 1; i++)
        {
            if (i < held)
                result[i] = own[i];
        }
    }
}
