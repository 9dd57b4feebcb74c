using Cilica.Intrinsics;

namespace Cilica.Algorithms;

/// <summary>Each worker writes the total of its stretch. A seed goes before it, and is for a lone worker.</summary>
internal static unsafe class Reduce
{
    // Independent totals let a processor use its vectors, and keep each sum of floats short.
    const int Totals = 256;

    public static void ByThreads<TIn, T, TMap, TCombination>(
        long count, int units, TIn[] source, T[] totals, int hasSeed, T seed)
        where TMap : IMap<TIn, T>
        where TCombination : ICombination<T>
    {
        var own = new Stretch(Work.Thread, units, count);
        if (own.IsEmpty)
            return;
        TIn* values = Work.Start(source);
        long at = own.Start;
        T total;
        // The compiler spreads integers over its vectors by itself, since their order does not matter.
        if (TypeInfo.IsReal<T>() && TCombination.Commutes && own.End - at >= 4 * Totals)
        {
            T* partial = Work.Local<T>(Totals);
            for (int i = 0; i < Totals; i++)
                partial[i] = TMap.Apply(values[at + i], at + i);
            for (at += Totals; at + (2 * Totals) <= own.End; at += 2 * Totals)
            {
                for (int i = 0; i < Totals; i++)
                {
                    T both = TCombination.Apply(
                        TMap.Apply(values[at + i], at + i), TMap.Apply(values[at + Totals + i], at + Totals + i));
                    partial[i] = TCombination.Apply(partial[i], both);
                }
            }
            for (int half = Totals / 2; half > 0; half /= 2)
            {
                for (int i = 0; i < half; i++)
                    partial[i] = TCombination.Apply(partial[i], partial[i + half]);
            }
            total = partial[0];
        }
        else
        {
            total = TMap.Apply(values[at], at);
            at++;
        }
        for (; at < own.End; at++)
            total = TCombination.Apply(total, TMap.Apply(values[at], at));
        Work.Start(totals)[Work.Thread] = hasSeed != 0 ? TCombination.Apply(seed, total) : total;
    }

    public static void ByWarps<TIn, T, TMap, TCombination>(
        long count, int units, TIn[] source, T[] totals, int hasSeed, T seed)
        where TMap : IMap<TIn, T>
        where TCombination : ICombination<T>
    {
        const int Rounds = Tile<TIn, T, TMap, TCombination>.Rounds;
        var own = new Stretch(Work.Warp, units, count);
        int items = Tile<TIn, T, TMap, TCombination>.ItemsOf<TIn>(), tile = Rounds * Warp.Size * items;
        TIn* values = Work.Local<TIn>(Rounds * items);
        T* running = Work.Local<T>(items);
        T total = default!;
        for (long done = 0; done < own.FullLength; done += tile)
        {
            long first = own.Start + done;
            int present = Work.Present(own.End - first, tile);
            Tile<TIn, T, TMap, TCombination>.Load(Work.Start(source) + first, present, items, values);
            for (int round = 0; round < Rounds; round++)
            {
                int offset = Tile<TIn, T, TMap, TCombination>.Offset(round, items), held = present - offset;
                T part = Tile<TIn, T, TMap, TCombination>.Fold(
                    values + (round * items), held, items, first + offset, running);
                if (!TCombination.Commutes)
                {
                    part = Tile<TIn, T, TMap, TCombination>.Scan(part, held > 0);
                    held = present - (round * Warp.Size * items);
                    part = Warp.Shuffle(part, Tile<TIn, T, TMap, TCombination>.LastLane(held, items));
                }
                if (held > 0)
                    total = round == 0 && done == 0 ? part : TCombination.Apply(total, part);
            }
        }

        int last = Tile<TIn, T, TMap, TCombination>.LastLane(Work.Present(own.End - own.Start, tile), items);
        if (TCombination.Commutes)
            total = Tile<TIn, T, TMap, TCombination>.Scan(total, !own.IsEmpty && Work.Lane <= last);
        if (!own.IsEmpty && Work.Lane == last)
            Work.Start(totals)[Work.Warp] = hasSeed != 0 ? TCombination.Apply(seed, total) : total;
    }
}
