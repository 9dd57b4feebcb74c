// Local arrays, spans, references and pointers. Harness.cs describes the shape of a case.
using System;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Threading;
using Cudafy;
using static Fold;

// Hunts slices that are off by one, and copies that overlap.
public static class MemorySpans
{
    static ReadOnlySpan<int> Primes => [2, 3, 5, 7, 11, 13, 17, 19];

    static long Hash(params ReadOnlySpan<int> items)
    {
        long h = items.Length;
        foreach (int item in items)
            h = Mix(h, item);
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
        int a = (int)ints[i] & 3, b = (int)ints[i + 1] & 3;
        Span<int> span = stackalloc[] { 1, a, b, 4, 5, 6, 7, 8 };
        span.Slice(a, 4).CopyTo(span[b..]);
        long h = Mix(Hash(span), Hash(a, b, 3), Hash(), Hash(Primes[a..^b]));
        span[^(a + 1)..].Fill(b);
        span[..b].Clear();
        span[a..].Reverse();
        h = Mix(h, Hash(span), span.IndexOf(b), span.LastIndexOf(0));
        h = Mix(h, Bit(Primes.Contains(a + b)), Bit(span[..a].SequenceEqual(span.Slice(b, a))), "kernel"u8[a + b & 3]);
        h = Mix(h, Primes.BinarySearch(a * b), Bit(Primes.TryCopyTo(span[(a & 1)..])), "text".AsSpan(b).IndexOf('t'));
        Range range = a..^1;
        Index index = ^(b + 1);
        int[] copy = span.Slice(a, 3).ToArray();
        int[] joined = [.. copy, a, .. Primes[..2]];
        h = Mix(h, Hash(joined[1..4]), Hash(joined.AsSpan(range)), joined[index]);

        Span<byte> bytes = MemoryMarshal.AsBytes(span);
        MemoryMarshal.Write(bytes[a..], ints[i]);
        h = Mix(h, MemoryMarshal.Read<int>(bytes[b..]), MemoryMarshal.Cast<byte, short>(bytes[1..])[a]);
        ref int first = ref MemoryMarshal.GetReference(span);
        h = Mix(h, Unsafe.ByteOffset(ref first, ref span[a]));
        h = Mix(h, Bit(Unsafe.AreSame(ref Unsafe.Add(ref first, b), ref span[a])));
        return Mix(h, Unsafe.BitCast<double, long>(1.0 + a), Unsafe.As<long, (short, short)>(ref ints[i]).Item2);
    }
}

// Hunts local arrays that share memory while both are in use.
public static class MemoryArrays
{
    static long Total(params int[] items) => items.Length == 0 ? -1 : items[0] + 3 * items[^1];

    [Cudafy]
    public static void Run(GThread t, long[] ints, double[] reals, long[] result)
    {
        int i = t.blockIdx.x * t.blockDim.x + t.threadIdx.x;
        if (i < result.Length)
            result[i] = Eval(ints, reals, i);
    }

    public static long Eval(long[] ints, double[] reals, int i)
    {
        int a = (int)ints[i] & 3, b = (int)ints[i + 1] & 3;
        long[] older = new long[4], previous = [1, 2, 3, ints[i]];
        for (int pass = 0; pass < a + b; pass++)
        {
            var current = new long[4];
            for (int k = 0; k < 3; k++)
                current[(k + a) & 3] += Mix(previous[k], older[3 - k]);
            (older, previous) = (previous, current);
        }
        long h = Mix(previous[b], older[a], Total(), Total(a, b));

        var rows = new int[4][];
        for (int row = 0; row < rows.Length; row++)
            rows[row] = new int[row + 4];
        int[][] written = [[1], [2, a], []];
        rows[a][b] = 5;
        Array.Fill(rows[b], 7, 1, 2);
        Array.Copy(rows[a], 0, rows[b], 1, 3);
        Array.Reverse(rows[3]);
        Array.Clear(rows[2], a, 1);
        foreach (int[] row in rows)
            h = Mix(h, Array.IndexOf(row, 5), Array.LastIndexOf(row, 7), row.Length);
        var grid = new (int X, byte Y)[4, 4];
        grid[a, b].Y += 200;
        int[] grown = [a, b];
        Array.Resize(ref grown, 4);
        return Mix(Mix(h, grid[b, a].Y, written[a % 3].Length), grown[a], Bit(rows[a] == rows[b]));
    }
}

// Needs 200 KB of stack unless the helper's copies share a slot, and goes wrong if one that is kept does.
public static class MemorySharedSlots
{
    static long Once(long h)
    {
        var table = new long[256];
        table[h & 255] = h;
        return Mix(h, table[(h >> 8) & 1], table[h & 255]);
    }

    static long Five(long h) => Once(Once(Once(Once(Once(h)))));

    static long Twenty(long h) => Five(Five(Five(Five(h))));

    [Cudafy]
    public static void Run(GThread t, long[] ints, double[] reals, long[] result)
    {
        int i = t.blockIdx.x * t.blockDim.x + t.threadIdx.x;
        if (i < result.Length)
            result[i] = Eval(ints, reals, i);
    }

    public static long Eval(long[] ints, double[] reals, int i)
    {
        var kept = new long[256];
        long h = ints[i];
        for (int pass = 0; pass < 2 + (i & 1); pass++)
        {
            kept[(i + pass) & 255] = h;
            h = Mix(Twenty(Twenty(Twenty(Twenty(Twenty(h))))), kept[i & 255]);
        }
        return h;
    }
}

// Hunts a reference that is taken to lead to one kind of memory only.
public static unsafe class MemoryReferences
{
    ref struct Cursor
    {
        public ref readonly long At;
        public ReadOnlySpan<long> Rest;
    }

    static ReadOnlySpan<long> Constants => [10, 20, 30];

    static ref long Larger(ref long left, ref long right) => ref left > right ? ref left : ref right;

    static void Split(in long value, out int low, out int high) => (low, high) = ((int)value, (int)(value >> 32));

    static long Negate(long x) => -x;

    static long Square(long x) => x * x;

    [Cudafy]
    public static void Run(GThread t, long[] ints, double[] reals, long[] result)
    {
        int i = t.blockIdx.x * t.blockDim.x + t.threadIdx.x;
        if (i < result.Length)
            result[i] = Eval(ints, reals, i);
    }

    public static long Eval(long[] ints, double[] reals, int i)
    {
        long[] local = [i, ints[i + 1], 3];
        long h = 0;
        var cursor = new Cursor { At = ref local[0], Rest = local };
        for (int pass = 0; pass < 3 + (i & 3); pass++)
        {
            Split(in cursor.At, out int low, out int high);
            h = Mix(h, low, high, cursor.Rest[pass % 3]);
            cursor.At = ref cursor.Rest[1];
            cursor.Rest = (h & 3) switch { 0 => ints.AsSpan(i, 3), 1 => Constants, _ => local };
            Larger(ref local[0], ref local[1]) -= 5;
        }

        fixed (long* global = ints, own = local.AsSpan())
        fixed (char* text = "abc")
        {
            long** both = stackalloc long*[] { global + i, own };
            for (byte* p = (byte*)both[i & 1], end = p + 5; p < end; p += 2)
                h = Mix(h, *p, end - p);
            h = Mix(h, text[i & 3]);
        }
        delegate*<long, long> function = (h & 1) == 0 ? &Negate : &Square;
        return function(h);
    }
}

// Hunts wrong old and new values. Threads that meet are tested in tests/dotnet.
public static class MemoryInterlocked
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
        int small = (int)ints[i];
        ulong large = (ulong)ints[i + 1];
        float real = -0f;
        byte[] bytes = [1, 2, 3];
        long h = Mix(Interlocked.Increment(ref small), Interlocked.Add(ref small, i), Interlocked.Or(ref small, 9));
        h = Mix(h, (long)Interlocked.Decrement(ref large), (long)Interlocked.And(ref large, 77));
        h = Mix(h, Bits(Interlocked.CompareExchange(ref real, 1f, 0f)), Bits(Interlocked.Exchange(ref real, 2f)));
        h = Mix(h, Interlocked.CompareExchange(ref bytes[i % 3], 200, 2), Interlocked.Exchange(ref bytes[1], 7));
        Volatile.Write(ref small, small + 1);
        Thread.MemoryBarrier();
        return Mix(h, Volatile.Read(ref small), Volatile.Read(ref ints[i]), (long)Interlocked.Read(ref large));
    }
}
