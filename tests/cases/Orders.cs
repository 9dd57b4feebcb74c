// Sorting, and what .NET says of the types of arrays.
using System;
using Cudafy;

// Hunts elements that compare as equal, and end in another order than in .NET.
public static class SortedTies
{
    [Cudafy]
    public static void Run(GThread t, long[] ints, double[] reals, long[] result)
    {
        int i = t.blockIdx.x * t.blockDim.x + t.threadIdx.x;
        if (i < result.Length)
            result[i] = Eval(ints, reals, i);
    }

    public static long Eval(long[] ints, double[] reals, int i)
    {
        var keys = new float[i % 97 & 127];
        var items = new int[keys.Length & 127];
        var pairs = new (int Key, int Place)[keys.Length & 127];
        for (int k = 0; k < keys.Length; k++)
        {
            long bits = ints[i + (k & 15)] >> (k >> 4);
            keys[k] = k % 5 == 0 ? (float)reals[i + (k & 15)] : (bits & 1) == 0 ? bits % 3 : -(float)(bits % 3);
            items[k] = k;
            pairs[k] = ((int)(bits & 7), k);
        }
        Array.Sort(keys, items);
        Array.Sort(pairs, (a, b) => a.Key - b.Key);
        Tally h = default;
        for (int k = 0; k < keys.Length; k++)
            h = h.Add(keys[k]).Add(items[k]).Add(pairs[k].Place);
        return h.Hash;
    }
}

// Hunts a heap sort that differs from .NET's. The comparison settles values late, so that every pivot is a poor one.
public static class SortedAgainstAnAdversary
{
    [Cudafy]
    public static void Run(GThread t, long[] ints, double[] reals, long[] result)
    {
        int i = t.blockIdx.x * t.blockDim.x + t.threadIdx.x;
        if (i < result.Length)
            result[i] = Eval(ints, reals, i);
    }

    public static long Eval(long[] ints, double[] reals, int i)
    {
        const int Unsettled = 1000;
        int[] values = new int[64 + (i & 63)], order = new int[64 + (i & 63)];
        int settled = 0, candidate = 0;
        for (int k = 0; k < values.Length; k++)
            (values[k], order[k]) = (Unsettled, k);
        Array.Sort(order, (a, b) =>
        {
            if (values[a] == Unsettled && values[b] == Unsettled && a != b)
                values[a == candidate ? a : b] = settled++;
            candidate = values[a] == Unsettled ? a : values[b] == Unsettled ? b : candidate;
            return values[a] - values[b];
        });
        for (int k = 0; k < values.Length; k++)
            (values[k], order[k]) = (values[k] < 40 ? values[k] : 40 + values[k] / 4, k);
        Array.Sort(values, order);
        Tally h = default;
        foreach (int place in order)
            h = h.Add(place);
        return h.Hash;
    }
}

// Hunts a type test that believes one arm of a conditional, or that tells int[] from uint[].
public static class ArrayKinds
{
    enum Level
    {
        Low,
    }

    [Cudafy]
    public static void Run(GThread t, long[] ints, double[] reals, long[] result)
    {
        int i = t.blockIdx.x * t.blockDim.x + t.threadIdx.x;
        if (i < result.Length)
            result[i] = Eval(ints, reals, i);
    }

    public static long Eval(long[] ints, double[] reals, int i)
    {
        int[] whole = { -i, 2 };
        object boxed = (i & 1) == 0 ? whole : (i & 2) == 0 ? new float[3] : (object)new Level[4];
        var copy = (int[])whole.Clone();
        copy[1] = 5;
        Tally h = default;
        h = h.Add(boxed is uint[]).Add(boxed is int[]).Add(boxed is float[]).Add(boxed is long[]).Add(boxed is int[,]);
        h = h.Add(boxed is uint[] unsigned ? unsigned[0] : 1).Add(copy[0]).Add(whole[1]).Add(copy == whole);
        return h.Add(((i & 4) == 0 ? (Array)whole : new double[7]).Length).Hash;
    }
}
