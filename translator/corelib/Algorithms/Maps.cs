using Cilica.Intrinsics;

namespace Cilica.Algorithms;

/// <summary>What becomes of an element on its way into an algorithm.</summary>
internal interface IMap<TIn, T>
{
    static abstract T Apply(TIn value, long index);
}

internal struct Same<T> : IMap<T, T>
{
    public static T Apply(T value, long index) => value;
}

internal struct Cast<TIn, T> : IMap<TIn, T>
{
    public static T Apply(TIn value, long index) => Op.Convert<TIn, T>(value);
}

internal struct IndexOf<T> : IMap<T, long>
{
    public static long Apply(T value, long index) => index;
}

internal struct WithIndex<T> : IMap<T, Pair<long, T>>
{
    public static Pair<long, T> Apply(T value, long index) => new(index, value);
}

/// <summary>An integer as the low and the high half of 128 bits.</summary>
internal struct Widen<T> : IMap<T, Pair<ulong, long>>
{
    public static Pair<ulong, long> Apply(T value, long index) =>
        new(Op.Convert<T, ulong>(value), TypeInfo.IsSigned<T>() ? Op.Convert<T, long>(value) >> 63 : 0);
}

internal struct OneUnlessZero<T> : IMap<T, long>
{
    public static long Apply(T value, long index) => Op.Equal(value, default!) ? 0 : 1;
}

internal struct Chain<TIn, TMiddle, T, TFirst, TSecond> : IMap<TIn, T>
    where TFirst : IMap<TIn, TMiddle>
    where TSecond : IMap<TMiddle, T>
{
    public static T Apply(TIn value, long index) => TSecond.Apply(TFirst.Apply(value, index), index);
}

internal unsafe struct FirstOperator<TIn, T> : IMap<TIn, T>
{
    public static T Apply(TIn value, long index)
    {
        T result = default!;
        Machine.Apply(0, &result, &value, null);
        return result;
    }
}

/// <summary>For a kernel whose first operator is a <see cref="UsersCombination{T}"/>.</summary>
internal unsafe struct SecondOperator<TIn, T> : IMap<TIn, T>
{
    public static T Apply(TIn value, long index)
    {
        T result = default!;
        Machine.Apply(1, &result, &value, null);
        return result;
    }
}

internal static unsafe class Transform
{
    public static void Each<TIn, T, TMap>(long first, long count, TIn[] source, T[] result) where TMap : IMap<TIn, T>
    {
        long i = first + Work.Thread;
        if (i < count)
            Work.Start(result)[i] = TMap.Apply(Work.Start(source)[i], i);
    }
}
