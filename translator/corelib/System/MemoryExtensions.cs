using System.Collections.Generic;
using Cilica.Corelib;
using Cilica.Intrinsics;

namespace System;

/// <summary>Compilers before C# 14 bind to the overloads on <see cref="Span{T}"/>.</summary>
public static unsafe class MemoryExtensions
{
    public static Span<T> AsSpan<T>(this T[]? array) => new(array);
    public static Span<T> AsSpan<T>(this T[]? array, int start) => new Span<T>(array).Slice(start);
    public static Span<T> AsSpan<T>(this T[]? array, int start, int length) => new(array, start, length);
    public static Span<T> AsSpan<T>(this T[]? array, Index start) => new Span<T>(array)[start..];
    public static Span<T> AsSpan<T>(this T[]? array, Range range) => new Span<T>(array)[range];

    public static ReadOnlySpan<char> AsSpan(this string? text) =>
        text is null ? default : new(Cilica.Corelib.Runtime.Characters(text), text.Length);
    public static ReadOnlySpan<char> AsSpan(this string? text, int start) => text.AsSpan().Slice(start);
    public static ReadOnlySpan<char> AsSpan(this string? text, int start, int length) =>
        text.AsSpan().Slice(start, length);
    public static ReadOnlySpan<char> AsSpan(this string? text, Range range) => text.AsSpan()[range];

    public static void CopyTo<T>(this T[]? source, Span<T> destination) => source.AsSpan().CopyTo(destination);

    public static int IndexOf<T>(this ReadOnlySpan<T> span, T value)
    {
        for (int i = 0; i < span.Length; i++)
        {
            if (Members.Equal(span.Data[i], value))
                return i;
        }
        return -1;
    }

    public static int IndexOf<T>(this ReadOnlySpan<T> span, ReadOnlySpan<T> value)
    {
        for (int i = 0; i <= span.Length - value.Length; i++)
        {
            if (span.Slice(i).StartsWith(value))
                return i;
        }
        return -1;
    }

    public static int LastIndexOf<T>(this ReadOnlySpan<T> span, T value)
    {
        int i = span.Length - 1;
        while (i >= 0 && !Members.Equal(span.Data[i], value))
            i--;
        return i;
    }

    public static bool Contains<T>(this ReadOnlySpan<T> span, T value) => span.IndexOf(value) >= 0;

    public static int Count<T>(this ReadOnlySpan<T> span, T value)
    {
        int count = 0;
        for (int i = 0; i < span.Length; i++)
            count += Members.Equal(span.Data[i], value) ? 1 : 0;
        return count;
    }

    public static int CommonPrefixLength<T>(this ReadOnlySpan<T> span, ReadOnlySpan<T> other)
    {
        int i = 0;
        while (i < span.Length && i < other.Length && Members.Equal(span.Data[i], other.Data[i]))
            i++;
        return i;
    }

    public static bool StartsWith<T>(this ReadOnlySpan<T> span, ReadOnlySpan<T> value) =>
        span.CommonPrefixLength(value) == value.Length;

    public static bool EndsWith<T>(this ReadOnlySpan<T> span, ReadOnlySpan<T> value) =>
        value.Length <= span.Length && span.Slice(span.Length - value.Length).StartsWith(value);

    public static bool SequenceEqual<T>(this ReadOnlySpan<T> span, ReadOnlySpan<T> other) =>
        span.Length == other.Length && span.StartsWith(other);

    /// <summary>Probes the same elements as .NET does, so it finds the same one of several that are equal.</summary>
    public static int BinarySearch<T, TComparable>(this ReadOnlySpan<T> span, TComparable value)
        where TComparable : IComparable<T>
    {
        int first = 0, last = span.Length - 1;
        while (first <= last)
        {
            int middle = (first + last) >>> 1;
            int order = value.CompareTo(span.Data[middle]);
            if (order == 0)
                return middle;
            if (order > 0)
                first = middle + 1;
            else
                last = middle - 1;
        }
        return ~first;
    }

    public static void Reverse<T>(this Span<T> span)
    {
        for (int low = 0, high = span.Length - 1; low < high; low++, high--)
            (span.Data[low], span.Data[high]) = (span.Data[high], span.Data[low]);
    }

    public static void Sort<T>(this Span<T> span) => Sorting.ByDefault<T, byte>(span, default);

    public static void Sort<T>(this Span<T> span, Comparison<T> comparison) => Sorting.By(span, comparison);

    public static void Sort<TKey, TValue>(this Span<TKey> keys, Span<TValue> items)
    {
        if (keys.Length != items.Length)
            throw new ArgumentException("The keys and the items differ in length.");
        Sorting.ByDefault(keys, items);
    }

    public static int IndexOf<T>(this Span<T> span, T value) => IndexOf((ReadOnlySpan<T>)span, value);
    public static int IndexOf<T>(this Span<T> span, ReadOnlySpan<T> value) => IndexOf((ReadOnlySpan<T>)span, value);
    public static int LastIndexOf<T>(this Span<T> span, T value) => LastIndexOf((ReadOnlySpan<T>)span, value);
    public static bool Contains<T>(this Span<T> span, T value) => Contains((ReadOnlySpan<T>)span, value);
    public static int Count<T>(this Span<T> span, T value) => Count((ReadOnlySpan<T>)span, value);
    public static bool StartsWith<T>(this Span<T> span, ReadOnlySpan<T> value) =>
        StartsWith((ReadOnlySpan<T>)span, value);
    public static bool EndsWith<T>(this Span<T> span, ReadOnlySpan<T> value) => EndsWith((ReadOnlySpan<T>)span, value);
    public static bool SequenceEqual<T>(this Span<T> span, ReadOnlySpan<T> other) =>
        SequenceEqual((ReadOnlySpan<T>)span, other);

    // What C# 14 binds to where the elements are not IEquatable, as enums are not.
    public static bool Contains<T>(this ReadOnlySpan<T> span, T value, IEqualityComparer<T>? comparer) =>
        span.IndexOf(value, comparer) >= 0;

    public static int IndexOf<T>(this ReadOnlySpan<T> span, T value, IEqualityComparer<T>? comparer)
    {
        RefuseUnlessNull(comparer);
        return span.IndexOf(value);
    }

    public static bool SequenceEqual<T>(
        this ReadOnlySpan<T> span, ReadOnlySpan<T> other, IEqualityComparer<T>? comparer)
    {
        RefuseUnlessNull(comparer);
        return span.SequenceEqual(other);
    }

    static void RefuseUnlessNull<T>(IEqualityComparer<T>? comparer)
    {
        if (comparer is not null)
            Machine.Refuse(RefusalCode.HeapObject, "A comparer object");
    }
}
