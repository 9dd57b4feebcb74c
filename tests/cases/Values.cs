// Structs, tuples, nullables and generics. Harness.cs describes the shape of a case.
using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using Cudafy;
using static Fold;

// Hunts default comparers that pick the wrong Equals, and tuples that lose an item.
public static class ValueEquality
{
    [Flags]
    enum Sides : byte { None, Left, Right, Top = 128 }

    struct Plain
    {
        public double Real;
        public byte Tag;
    }

    struct Loose(int value)
    {
        readonly int value = value;

        public override bool Equals(object other) => other is Loose loose && loose.value / 2 == value / 2;
        public override int GetHashCode() => value / 2;
    }

    record struct Inner(short A, Sides B);

    readonly record struct Outer(Inner Inner, double Real, int? Maybe, Plain Plain, Loose Loose);

    static Outer Make(long n, double real) => new(
        new((short)(n & 1), (Sides)(n & 128)), real, (n & 2) == 0 ? null : 1, new() { Real = real }, new((int)n & 3));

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
        Outer left = Make(ints[i], reals[i]), right = Make(ints[i + 1], reals[i + 1]);
        long h = Mix(Bit(left == right), Bit(left != right with { Real = left.Real, Plain = left.Plain }));
        h = Mix(h, Bit(left.Equals(Make(ints[i] ^ 4, reals[i]))), left.Inner.GetHashCode());
        h = Mix(h, Bit(EqualityComparer<Plain>.Default.Equals(left.Plain, right.Plain)));
        h = Mix(h, Bit(EqualityComparer<Loose>.Default.Equals(left.Loose, right.Loose)));
        var ((number, sides), _, _, _, _) = left;
        h = Mix(h, number, Bit(sides.HasFlag(Sides.Top)), Bit(sides.Equals(right.Inner.B)));
        h = Mix(h, Comparer<Sides>.Default.Compare(sides, right.Inner.B), sides.GetHashCode());

        var wide = (1, (byte)2, 3L, 4f, 5, a, 7, reals[i], b);
        var other = (1, (byte)2, 3L, 4f, 5, b, 7, reals[i + 1], a);
        h = Mix(h, Bit(wide == other), Bit(wide.Equals(other)), wide.CompareTo(other));
        h = Mix(h, wide.Item9, ValueTuple.Create(a, left.Maybe).CompareTo((b, right.Maybe)));
        (int key, long value) = KeyValuePair.Create(a, ints[i]);
        return Mix(h, key, value);
    }
}

// Hunts lifted operators, and boxes that forget their type.
public static class ValueNullables
{
    static object Boxed<T>(T value) => value;

    [Cudafy]
    public static void Run(GThread t, long[] ints, double[] reals, long[] result)
    {
        int i = t.blockIdx.x * t.blockDim.x + t.threadIdx.x;
        if (i < result.Length)
            result[i] = Eval(ints, reals, i);
    }

    public static long Eval(long[] ints, double[] reals, int i)
    {
        int? a = (ints[i] & 1) == 0 ? null : (int)ints[i], b = (ints[i + 1] & 2) == 0 ? null : (int)ints[i + 1];
        bool? p = a is null ? null : a > 0, q = b is null ? null : b < 9;
        long h = Mix(a + b ?? 5, Bit(a < b), Bit(a == b), (-(long?)a).GetValueOrDefault(3));
        h = Mix(h, (p & q) switch { null => 0, true => 1, false => 2 }, a.HasValue ? a.Value : 0, b?.CompareTo(4) ?? 8);
        object box = Boxed(a);
        h = Mix(h, Bit(box == null), (int?)box ?? 6, (box as int?) ?? 7);
        h = Mix(h, Bit(box is long), Bit(a.Equals(b)), Nullable.Compare(a, b));
        box = i % 2 == 0 ? "text" : (a, 2.5);
        h = Mix(h, (box as string)?.Length ?? -1, box is ValueTuple<int?, double> pair ? pair.Item1 ?? 1 : 0);
        a ??= 11;
        return Mix(h, (int)a);
    }
}

// Hunts wrong offsets, and accesses that assume more alignment than a packed struct has.
public static unsafe class ValueLayouts
{
    struct Empty;

    [StructLayout(LayoutKind.Sequential, Pack = 1)]
    struct Packed
    {
        public byte Tag;
        public long Wide;
        public Empty Nothing;
        public (int Low, short High) Pair;
    }

    [StructLayout(LayoutKind.Explicit)]
    struct Union
    {
        [FieldOffset(0)] public long Whole;
        [FieldOffset(1)] public int Middle;
        [FieldOffset(2)] public fixed short Parts[3];
    }

    [InlineArray(5)]
    struct Five<T>
    {
        T first;
    }

    static void Bump(ref long cell, long by) => cell += by;

    [Cudafy]
    public static void Run(GThread t, long[] ints, double[] reals, long[] result)
    {
        int i = t.blockIdx.x * t.blockDim.x + t.threadIdx.x;
        if (i < result.Length)
            result[i] = Eval(ints, reals, i);
    }

    public static long Eval(long[] ints, double[] reals, int i)
    {
        int k = (int)ints[i] & 3;
        var packed = new Packed[4];
        packed[k] = new() { Tag = 1, Wide = ints[i], Pair = (k, 2) };
        Bump(ref packed[(int)ints[i + 1] & 3].Wide, 3);
        packed[k].Pair.Low += 70000;
        var union = new Union { Whole = ints[i + 1] };
        union.Parts[k % 3] = (short)ints[i];
        Five<Packed> five = default;
        packed.CopyTo(five[1..]);
        five[k].Tag++;
        long h = Mix(sizeof(Packed), union.Middle, union.Whole, sizeof(Five<Packed>));
        foreach (ref readonly Packed each in five)
            h = Mix(h, each.Tag, each.Wide, each.Pair.Low);
        return h;
    }
}

// Hunts calls bound to the wrong member of a type argument.
public static class ValueGenerics
{
    interface IFold<TSelf> where TSelf : IFold<TSelf>
    {
        static abstract long Seed { get; }
        static virtual long Twice(long x) => 2 * x + TSelf.Seed;
        void Take<T>(T value) where T : IComparable<T>;
        long Total { get; }
    }

    struct Counter() : IFold<Counter>
    {
        public long Total { get; private set; } = 40;
        public static long Seed => 3;
        public void Take<T>(T value) where T : IComparable<T> => Total += value.CompareTo(default);
    }

    struct Picker : IFold<Picker>
    {
        long total;

        static long IFold<Picker>.Seed => 4;
        static long IFold<Picker>.Twice(long x) => -x;
        long IFold<Picker>.Total => total;
        void IFold<Picker>.Take<T>(T value) => total += typeof(T) == typeof(int) ? (int)(object)value : 1000;
    }

    static class Table<T>
    {
        public static readonly int[] Sizes = [Unsafe.SizeOf<T>(), 2 * Unsafe.SizeOf<T>()];
    }

    static readonly (int, double)[,] Grid = { { (1, 2), (3, 4) }, { (5, 6), (7, Math.Sqrt(2)) } };
    static readonly string Name = new('x', 3);

    static (byte Low, long High) Limits { get; } = (3, long.MaxValue);

    static long Use<TFold>(long x) where TFold : IFold<TFold>, new()
    {
        var fold = new TFold();
        fold.Take((int)x);
        fold.Take(x);
        return Mix(fold.Total, TFold.Twice(x), default(TFold).Total);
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
        int k = (int)ints[i] & 1;
        long h = Mix(Use<Counter>(ints[i]), Use<Picker>(ints[i]), Table<byte>.Sizes[k], Table<long>.Sizes[k]);
        return Mix(Mix(h, Bits(Grid[k, i & 1].Item2), Limits.High), Name.Length, Name[k]);
    }
}
