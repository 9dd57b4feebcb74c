using System.Numerics;
using Cilica.Intrinsics;

namespace Cilica.Algorithms;

/// <summary>Which byte of a key a pass sorts by. A key is its bits, as an unsigned integer.</summary>
internal readonly struct Digit(int shift, int flip, int ofNaN)
{
    readonly int shift = shift, flip = flip, ofNaN = ofNaN;

    public Digit Above(int bytes) => new(shift + (8 * bytes), flip, ofNaN);

    /// <summary><c>TReal</c> is the key's true type if that is float or double.</summary>
    public int Of<TKey, TReal>(TKey key)
    {
        if (!TypeInfo.IsReal<TReal>())
            return (Op.Convert<TKey, int>(Op.ShiftRight(key, shift)) ^ flip) & 255;
        int last = (8 * TypeInfo.Size<TKey>()) - 1;
        TKey sign = Op.ShiftLeft(Op.Convert<int, TKey>(1), last), size = Op.And(key, Op.Not(sign));
        TKey infinity = Op.Convert<ulong, TKey>(last == 31 ? 0x7f800000ul : 0x7ff0000000000000ul);
        // Both zeros come out alike.
        TKey ordered = Op.Less(key, sign) ? Op.Add(sign, size) : Op.Subtract(sign, size);
        return ((Op.Less(infinity, size) ? ofNaN : Op.Convert<TKey, int>(Op.ShiftRight(ordered, shift))) ^ flip) & 255;
    }
}

/// <summary>
/// One pass of a stable radix sort. Workers count their digits, into a table with a row for each digit. Its exclusive
/// scan is then where each worker's elements with each digit go.
/// </summary>
internal static unsafe class Sort
{
    const int Digits = 256;
    const int Warps = Work.BlockSize / Warp.Size;

    public static void CountByThreads<TKey, TReal>(
        long count, int units, TKey[] keys, int[] counts, int workers, Digit digit)
    {
        var own = new Stretch(Work.Thread, units, count);
        if (own.IsEmpty)
            return;
        long* found = Work.Local<long>(Digits);
        Count<TKey, TReal>(Work.Start(keys), own.Start, own.End, digit, found);
        for (int i = 0; i < Digits; i++)
            Work.Start(counts)[(i * workers) + Work.Thread] = (int)found[i];
    }

    public static void MoveByThreads<TKey, TReal, T>(
        long count, int units, TKey[] keys, T[] values, long[] places, TKey[] movedKeys, T[] movedValues, int workers,
        Digit digit)
    {
        var own = new Stretch(Work.Thread, units, count);
        if (own.IsEmpty)
            return;
        long* next = Work.Local<long>(Digits);
        for (int i = 0; i < Digits; i++)
            next[i] = Work.Start(places)[(i * workers) + Work.Thread];
        Move<TKey, TReal, T>(keys, values, own.Start, own.End, digit, next, movedKeys, movedValues, count);
    }

    /// <summary>
    /// After a pass over the highest digit, a thread sorts one digit's keys by all the others, in its caches. They end
    /// in the other arrays.
    /// </summary>
    public static void FinishBuckets<TKey, TReal, T>(
        long count, TKey[] keys, T[] values, long[] places, TKey[] movedKeys, T[] movedValues, int workers,
        Digit lowest)
    {
        long start = Work.Start(places)[Work.Thread * workers];
        long end = Work.Thread == Digits - 1 ? count : Work.Start(places)[(Work.Thread + 1) * workers];
        long* next = Work.Local<long>(Digits);
        for (int pass = 0; pass < TypeInfo.Size<TKey>() - 1; pass++)
        {
            Count<TKey, TReal>(Work.Start(keys), start, end, lowest.Above(pass), next);
            long place = start;
            for (int i = 0; i < Digits; i++)
                (next[i], place) = (place, place + next[i]);
            Move<TKey, TReal, T>(keys, values, start, end, lowest.Above(pass), next, movedKeys, movedValues, count);
            (keys, movedKeys) = (movedKeys, keys);
            (values, movedValues) = (movedValues, values);
        }
    }

    public static void CountByBlocks<TKey, TReal>(
        long count, int units, TKey[] keys, int[] counts, int workers, Digit digit)
    {
        const int Items = 16;
        var own = new Stretch(Block.Index.X, units, count);
        int thread = Block.ThreadIndex.X;
        int* table = Work.Shared<int>(Digits);
        TKey* loaded = Work.Local<TKey>(Items);
        table[thread] = 0;
        Block.Barrier();
        long at = own.Start;
        for (; at + (Items * Work.BlockSize) <= own.End; at += Items * Work.BlockSize)
        {
            for (int i = 0; i < Items; i++)
                loaded[i] = Work.Start(keys)[at + (((i / 4 * Work.BlockSize) + thread) * 4) + (i % 4)];
            for (int i = 0; i < Items; i++)
                Atomics.Add(ref table[digit.Of<TKey, TReal>(loaded[i])], 1);
        }
        for (at += thread; at < own.End; at += Work.BlockSize)
            Atomics.Add(ref table[digit.Of<TKey, TReal>(Work.Start(keys)[at])], 1);
        Block.Barrier();
        Work.Start(counts)[(thread * workers) + Block.Index.X] = table[thread];
    }

    /// <summary>
    /// Sorts each tile in shared memory first, so that neighbouring threads write to neighbouring places.
    /// </summary>
    public static void MoveByBlocks<TKey, TReal, T>(
        long count, int units, TKey[] keys, T[] values, long[] places, TKey[] movedKeys, T[] movedValues, int workers,
        Digit digit)
    {
        var own = new Stretch(Block.Index.X, units, count);
        int items = TypeInfo.Size<TKey>() == 8 ? 8 : 16, tile = items * Work.BlockSize;
        int thread = Block.ThreadIndex.X, warp = thread >>> 5, firstOwn = (warp * items * Warp.Size) + Work.Lane;
        int* counters = Work.Shared<int>(Warps * Digits), ownCounters = counters + (warp * Digits);
        long* distances = Work.Shared<long>(Digits);
        TKey* sorted = Work.Shared<TKey>(tile);
        ushort* origins = Work.Shared<ushort>(TypeInfo.IsSame<T, Nothing>() ? 1 : tile);
        TKey* loaded = Work.Local<TKey>(items);
        int* ranks = Work.Local<int>(items);
        // Each thread also looks after the digit of its own number.
        long next = Work.Start(places)[(thread * workers) + Block.Index.X];

        for (long first = own.Start; first < own.End; first += tile)
        {
            int present = Work.Present(own.End - first, tile);
            for (int i = 0; i < items; i++)
            {
                if (firstOwn + (i * Warp.Size) < present)
                    loaded[i] = Work.Start(keys)[first + firstOwn + (i * Warp.Size)];
            }
            for (int i = 0; i < Digits / Warp.Size; i++)
                ownCounters[(i * Warp.Size) + Work.Lane] = 0;
            Warp.Barrier();
            for (int i = 0; i < items; i++)
            {
                // What is past the end sorts last.
                int value = firstOwn + (i * Warp.Size) < present ? digit.Of<TKey, TReal>(loaded[i]) : Digits - 1;
                ranks[i] = (RankInWarp(value, ownCounters) << 8) | value;
            }
            Block.Barrier();

            int total = 0;
            for (int i = 0; i < Warps; i++)
                total += counters[(i * Digits) + thread];
            int start = SumOfEarlierThreads(total);
            distances[thread] = next - start;
            next += total;
            for (int i = 0; i < Warps; i++)
                (counters[(i * Digits) + thread], start) = (start, start + counters[(i * Digits) + thread]);
            Block.Barrier();

            for (int i = 0; i < items; i++)
            {
                int place = ownCounters[ranks[i] & 255] + (ranks[i] >>> 8);
                sorted[place] = loaded[i];
                if (!TypeInfo.IsSame<T, Nothing>())
                    origins[place] = (ushort)(firstOwn + (i * Warp.Size));
            }
            Block.Barrier();

            for (int i = 0; i < items; i++)
            {
                int place = (i * Work.BlockSize) + thread;
                TKey key = sorted[place];
                long to = distances[digit.Of<TKey, TReal>(key)] + place;
                if (place >= present || to >= count)
                    continue;
                Work.Start(movedKeys)[to] = key;
                if (!TypeInfo.IsSame<T, Nothing>())
                    Work.Start(movedValues)[to] = Work.Start(values)[first + origins[place]];
            }
        }
    }

    static void Count<TKey, TReal>(TKey* keys, long at, long end, Digit digit, long* counts)
    {
        // With one table, each of a run of equal digits would wait for the last one's store.
        int* tables = Work.Local<int>(4 * Digits);
        for (int i = 0; i < 4 * Digits; i++)
            tables[i] = 0;
        for (; at + 4 <= end; at += 4)
        {
            for (int i = 0; i < 4; i++)
                tables[(i * Digits) + digit.Of<TKey, TReal>(keys[at + i])]++;
        }
        for (; at < end; at++)
            tables[digit.Of<TKey, TReal>(keys[at])]++;
        for (int i = 0; i < Digits; i++)
            counts[i] = tables[i] + tables[i + Digits] + tables[i + (2 * Digits)] + tables[i + (3 * Digits)];
    }

    static void Move<TKey, TReal, T>(
        TKey[] keys, T[] values, long at, long end, Digit digit, long* next, TKey[] movedKeys, T[] movedValues,
        long count)
    {
        for (; at < end; at++)
        {
            TKey key = Work.Start(keys)[at];
            // Another stream may be changing the keys, and must not lead us out of the array.
            long to = Work.Least(next[digit.Of<TKey, TReal>(key)]++, count - 1);
            Work.Start(movedKeys)[to] = key;
            if (!TypeInfo.IsSame<T, Nothing>())
                Work.Start(movedValues)[to] = Work.Start(values)[at];
        }
    }

    /// <summary>How many of the warp's keys so far, and of this round's lower lanes, have the same digit.</summary>
    static int RankInWarp(int digit, int* counters)
    {
        uint others = 0;
        for (int bit = 0; bit < 8; bit++)
        {
            bool isSet = (digit & (1 << bit)) != 0;
            others |= Warp.Ballot(isSet) ^ (isSet ? uint.MaxValue : 0);
        }
        int rank = counters[digit] + BitOperations.PopCount(~others & ((1u << Work.Lane) - 1));
        Warp.Barrier();
        if (~others >>> Work.Lane == 1)
            counters[digit] = rank + 1;
        Warp.Barrier();
        return rank;
    }

    static int SumOfEarlierThreads(int own)
    {
        int* totals = Work.Shared<int>(Warps);
        int warp = Block.ThreadIndex.X >>> 5, sum = Tile<int, int, Same<int>, Sum<int>>.Scan(own, true);
        if (Work.Lane == Warp.Size - 1)
            totals[warp] = sum;
        Block.Barrier();
        for (int i = 0; i < Warps - 1; i++)
            sum += i < warp ? totals[i] : 0;
        return sum - own;
    }
}
