// Branches, patterns and handlers. Harness.cs describes the shape of a case.
using System;
using Cudafy;
using static Fold;

// Hunts faults in the decision trees that the compiler builds for patterns.
public static class FlowPatterns
{
    record struct Point(int X, int Y);

    static int Classify<T>(T value) => value switch
    {
        null => -1,
        int n and > 3 => n,
        int => 2,
        long n => (int)(n >> 3),
        Point { X: 0 } => 5,
        Point(var x, var y) => x * y,
        string text => text.Length,
        int[] array => array.Length,
        _ => 9,
    };

    static int Shape(ReadOnlySpan<int> items) => items switch
    {
        [] => 1,
        [var only] => only,
        [0, .. var rest] => rest.Length,
        [> 4, .., var last] => last + 10,
        [_, _, ..] => 7,
    };

    static int Checked(int value, int[] table)
    {
        ArgumentNullException.ThrowIfNull(table);
        ArgumentOutOfRangeException.ThrowIfNegative(value);
        ArgumentOutOfRangeException.ThrowIfGreaterThan(value, 7);
        ArgumentOutOfRangeException.ThrowIfEqual(value, 8);
        return (table ?? throw new InvalidOperationException("no table"))[value & 3];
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
        int a = (int)ints[i] & 7, b = (int)ints[i + 1] & 7;
        long h = Mix(Classify(a), Classify(ints[i]), Classify(new Point(a, b)), Classify(1.5));
        h = Mix(h, Classify("four"), Classify(ints), Classify(new int[2]));
        h = Mix(h, Classify(a > 2 ? b : (int?)null), Classify<string>(null));
        int[] items = [a, b, a ^ b, 3];
        h = Mix(h, Shape(items.AsSpan(0, b % 5)), Checked(a, items), Bit(items is [1 or 2, _, not 0, _]));
        h = Mix(h, (a, b > 3) switch { (0, _) => 1, ( < 4, true) => 2, (_, false) when a != b => 3, _ => 4 });
        h = Mix(h, reals[i] switch { double.NaN => 1, < 0 => 2, 0 => 3, >= 1e9 => 4, _ => 5 });
        h = Mix(h, (a > 3) switch { true => 1, false => 2 }, (a & 1) switch { 0 => 5, 1 => 6 });
        switch (ints[i])
        {
            case 0:
            case 7:
                h++;
                goto case long.MinValue;
            case long.MinValue:
                h *= 3;
                goto default;
            case 1 or 2 or 31:
                break;
            default:
                h ^= 77;
                break;
        }
        return h;
    }
}

// Hunts loops with two entries, and handlers that run in the wrong order or not at all.
public static class FlowHandlers
{
    ref struct Scope(ref long hash, int tag)
    {
        readonly ref long hash = ref hash;

        public void Dispose() => hash = Mix(hash, tag);
    }

    unsafe struct Lease(long* hash) : IDisposable
    {
        void IDisposable.Dispose() => *hash = Mix(*hash, 99);
    }

    struct Countdown(int from)
    {
        public int Current { get; private set; } = from;
        public Countdown GetEnumerator() => this;
        public bool MoveNext() => --Current >= 0;
    }

    static int Nested(ref long h, int n)
    {
        for (int k = 0; k < 5; k++)
        {
            using var outer = new Scope(ref h, k);
            try
            {
                try
                {
                    if (k == n)
                        return k;
                    if ((k & n) == 1)
                        continue;
                    if (k + n == 9)
                        break;
                }
                finally
                {
                    foreach (int step in new Countdown(k))
                    {
                        using (new Scope(ref h, step))
                        {
                            if (step == n)
                                break;
                        }
                    }
                }
            }
            finally
            {
                h = Mix(h, 5);
            }
        }
        return -1;
    }

    static unsafe long Leased(long h)
    {
        using (new Lease(&h))
            h++;
        return h;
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
        int n = (int)ints[i] & 7;
        long h = Leased(ints[i + 1]);
        int found = Nested(ref h, n);
        if ((n & 1) != 0)
            goto Second;
    First:
        h = Mix(h, n--);
    Second:
        h = Mix(h, found);
        if (n > 0)
            goto First;

        foreach (char c in "héllo")
            h = Mix(h, c);
        foreach (int cell in new[, ,] { { { 1, 2 }, { n, 4 } }, { { 5, found }, { 7, 8 } } })
            h = Mix(h, cell);
        foreach (long item in ints.AsSpan(i, found + 1))
            h = Mix(h, item);
        return h;
    }
}

// Hunts tail calls that stay calls, which OpenCL would refuse and the depth limit would stop.
public static class FlowTailRecursion
{
    static ulong Gcd(ulong a, ulong b) => b == 0 ? a : Gcd(b, a % b);

    static long Sum(ReadOnlySpan<long> items, long sum) => items.IsEmpty ? sum : Sum(items[1..], Mix(sum, items[0]));

    static (long, long) Fibonacci(int n, (long A, long B) pair)
    {
        if (n == 0)
            return pair;
        return Fibonacci(n - 1, (pair.B, pair.A + pair.B));
    }

    static void Alternate(long[] one, long[] other, int n)
    {
        if (n == 0)
            return;
        one[n & 1] = Mix(other[0], other[1]);
        Alternate(other, one, n - 1);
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
        long[] one = [ints[i], 1], other = [2, 3];
        Alternate(one, other, i);
        (long a, long b) = Fibonacci(i, (ints[i], 1));
        long h = Mix((long)Gcd((ulong)ints[i], (ulong)ints[i + 1]), Sum(ints.AsSpan(0, i), 0), a, b);
        return Mix(h, one[0], other[1]);
    }
}
