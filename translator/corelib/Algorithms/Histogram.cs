using Cilica.Intrinsics;

namespace Cilica.Algorithms;

/// <summary>Counts keys. With no edges a key is its bin. One that lies in no bin is left out.</summary>
internal static unsafe class Histogram
{
    const int SharedBins = 4096;

    /// <summary>Each worker has a zeroed table of its own.</summary>
    public static void ByThreads<TIn, TKey, TMap, TEdge>(
        long count, int units, TIn[] source, TEdge[] edges, long[] tables, int bins)
        where TMap : IMap<TIn, TKey>
    {
        var own = new Stretch(Work.Thread, units, count);
        var binning = new Binning<TKey, TEdge>(edges, bins);
        long* table = Work.Start(tables) + ((long)Work.Thread * bins);
        for (long at = own.Start; at < own.End; at++)
        {
            if (binning.TryFind(TMap.Apply(Work.Start(source)[at], at), out int bin))
                table[bin]++;
        }
    }

    public static void AddTables(long first, long bins, long[] tables, long[] counts, int tableCount)
    {
        long bin = first + Work.Thread, sum = 0;
        if (bin >= bins)
            return;
        for (int table = 0; table < tableCount; table++)
            sum += Work.Start(tables)[(table * bins) + bin];
        Work.Start(counts)[bin] = sum;
    }

    /// <summary>All blocks add to one zeroed table.</summary>
    public static void ByBlocks<TIn, TKey, TMap, TEdge>(
        long count, int units, TIn[] source, TEdge[] edges, long[] counts, int bins)
        where TMap : IMap<TIn, TKey>
    {
        var own = new Stretch(Block.Index.X, units, count);
        var binning = new Binning<TKey, TEdge>(edges, bins);
        uint* near = Work.Shared<uint>(SharedBins);
        int nearBins = bins < SharedBins ? bins : SharedBins;
        for (int bin = Block.ThreadIndex.X; bin < nearBins; bin += Work.BlockSize)
            near[bin] = 0;
        Block.Barrier();
        for (long at = own.Start + Block.ThreadIndex.X; at < own.End; at += Work.BlockSize)
        {
            if (!binning.TryFind(TMap.Apply(Work.Start(source)[at], at), out int bin))
                continue;
            if (bin < SharedBins)
                Atomics.Add(ref near[bin], 1u);
            else
                Atomics.Add(ref Work.Start(counts)[bin], 1L);
        }
        Block.Barrier();
        for (int bin = Block.ThreadIndex.X; bin < nearBins; bin += Work.BlockSize)
        {
            if (near[bin] != 0)
                Atomics.Add(ref Work.Start(counts)[bin], (long)near[bin]);
        }
    }

    /// <summary>A bin runs from its edge up to the next, which only the last includes.</summary>
    readonly struct Binning<TKey, TEdge>
    {
        readonly TEdge* edges;
        readonly int bins;
        readonly TEdge low = default!, high = default!, scale = default!;

        public Binning(TEdge[] given, int count)
        {
            edges = Work.Start(given);
            bins = count;
            if (TypeInfo.IsSame<TEdge, Nothing>())
                return;
            low = edges[0];
            high = edges[bins];
            scale = Op.Divide(Op.Convert<int, TEdge>(bins), Op.Subtract(high, low));
        }

        public bool TryFind(TKey key, out int bin)
        {
            if (TypeInfo.IsSame<TEdge, Nothing>())
            {
                bin = Op.Convert<TKey, int>(key);
                return Op.Convert<TKey, ulong>(key) < (ulong)bins;
            }
            TEdge value = Op.Convert<TKey, TEdge>(key);
            // Edges are mostly even, but rounding can put the guess one bin out.
            bin = Work.Present(Op.Convert<TEdge, int>(Op.Multiply(Op.Subtract(value, low), scale)), bins - 1);
            if (!Op.LessOrEqual(low, value) || !Op.LessOrEqual(value, high))
                return false;
            if (Op.Less(value, edges[bin]) || !Op.Less(value, edges[bin + 1]))
                bin = Search(value);
            return true;
        }

        int Search(TEdge value)
        {
            int first = 0;
            for (int end = bins; end - first > 1;)
            {
                int middle = (first + end) >>> 1;
                (first, end) = Op.Less(value, edges[middle]) ? (first, middle) : (middle, end);
            }
            return first;
        }
    }
}
