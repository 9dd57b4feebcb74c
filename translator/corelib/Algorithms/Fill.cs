using Cilica.Intrinsics;
using Cudafy.Rand;

namespace Cilica.Algorithms;

/// <summary>These are the distributions. <see cref="Nothing"/> stands for plain bits.</summary>
internal struct Uniform;

internal struct Normal;

internal struct LogNormal;

/// <summary>
/// Fills an array with random numbers. <c>origin</c> and <c>scale</c> move and stretch their distribution.
/// </summary>
internal static unsafe class Fill
{
    const int XorwowStreams = 4096;

    /// <summary>A thread takes four elements, which use whole blocks of the generator.</summary>
    public static void FromPhilox<T, TDistribution>(
        long first, long groups, long count, T[] result, ulong seed, ulong stream, long position, T origin, T scale)
    {
        long group = first + Work.Thread, at = ((group + (position >> 2)) * 4) - position;
        if (group >= groups)
            return;
        bool isNarrow = TypeInfo.IsSame<TDistribution, Uniform>() ? TypeInfo.IsSame<T, float>()
            : TypeInfo.IsSame<TDistribution, Nothing>() && TypeInfo.Size<T>() < 8;
        int words = isNarrow ? 1 : TypeInfo.IsSame<T, double>() && !TypeInfo.IsSame<TDistribution, Uniform>() ? 4 : 2;
        var random = new Philox(seed, stream, (ulong)(group + (position >> 2)) * 4 * (ulong)words);
        T a = Draw<T, TDistribution>(ref random, origin, scale), b = Draw<T, TDistribution>(ref random, origin, scale);
        T c = Draw<T, TDistribution>(ref random, origin, scale), d = Draw<T, TDistribution>(ref random, origin, scale);
        Put(result, at, count, a);
        Put(result, at + 1, count, b);
        Put(result, at + 2, count, c);
        Put(result, at + 3, count, d);
    }

    /// <summary>In cuRAND's order: streams take turns, with one number each, or two normal ones.</summary>
    public static void FromXorwow<T, TDistribution>(
        long count, T[] result, ulong seed, long position, T origin, T scale)
    {
        int each = TypeInfo.IsSame<TDistribution, Normal>() || TypeInfo.IsSame<TDistribution, LogNormal>() ? 2 : 1;
        long turn = (position / each) + Work.Thread;
        if ((long)Work.Thread * each - (position % each) >= count)
            return;
        ulong words = (ulong)(each * TypeInfo.Size<T>() / 4);
        var state = new RandStateXORWOW(seed, (ulong)(turn % XorwowStreams), (ulong)(turn / XorwowStreams) * words);
        for (long at = (turn * each) - position; at < count; at += XorwowStreams * each)
        {
            for (int i = 0; i < each; i++)
                Put(result, at + i, count, Draw<T, TDistribution>(ref state, origin, scale));
        }
    }

    static void Put<T>(T[] result, long at, long count, T value)
    {
        if ((ulong)at < (ulong)count)
            Work.Start(result)[at] = value;
    }

    static T Draw<T, TDistribution>(ref Philox random, T origin, T scale)
    {
        if (TypeInfo.IsSame<TDistribution, Nothing>())
            return TypeInfo.Size<T>() == 8
                ? Op.Convert<ulong, T>(random.NextUInt64())
                : Op.Convert<uint, T>(random.NextUInt32());
        if (!TypeInfo.IsReal<T>())
        {
            // The scale is one less than the number of values, so that it fits in T.
            ulong bits = random.NextUInt64(),
                values = (Op.Convert<T, ulong>(scale) & (~0UL >> (64 - (8 * TypeInfo.Size<T>())))) + 1;
            return Op.Add(origin, Op.Convert<ulong, T>(values == 0 ? bits : Machine.MultiplyHigh(bits, values)));
        }
        bool isUniform = TypeInfo.IsSame<TDistribution, Uniform>();
        T value = TypeInfo.Size<T>() == 4
            ? Op.Convert<float, T>(isUniform ? random.NextSingle() : random.NextNormalSingle())
            : Op.Convert<double, T>(isUniform ? random.NextDouble() : random.NextNormalDouble());
        return Place<T, TDistribution>(value, origin, scale);
    }

    static T Draw<T, TDistribution>(ref RandStateXORWOW state, T origin, T scale)
    {
        if (!TypeInfo.IsReal<T>())
            return Op.Convert<uint, T>(state.Next());
        bool isUniform = TypeInfo.IsSame<TDistribution, Uniform>();
        T value = TypeInfo.Size<T>() == 4
            ? Op.Convert<float, T>(isUniform ? state.NextSingle() : state.NextNormalSingle())
            : Op.Convert<double, T>(isUniform ? state.NextDouble() : state.NextNormalDouble());
        return Place<T, TDistribution>(value, origin, scale);
    }

    static T Place<T, TDistribution>(T value, T origin, T scale)
    {
        value = Op.Add(origin, Op.Multiply(scale, value));
        return TypeInfo.IsSame<TDistribution, LogNormal>() ? DeviceLib.Exp(value) : value;
    }
}
