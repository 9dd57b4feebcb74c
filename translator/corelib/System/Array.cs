using Cilica.Corelib;
using Cilica.Intrinsics;

namespace System;

/// <summary>An array of any type and rank.</summary>
public sealed unsafe class Array
{
    internal readonly RawArray Raw;
    internal readonly int ElementSize;
    internal readonly int TypeId;

    internal Array(RawArray raw, int rank, int elementSize, int typeId, int elementId, NumberCode elementCode)
    {
        Raw = raw;
        Rank = rank;
        ElementSize = elementSize;
        TypeId = typeId;
        ElementId = elementId;
        ElementCode = elementCode;
    }

    internal int ElementId { get; }

    internal NumberCode ElementCode { get; }

    public int Rank { get; }

    public Collections.IEnumerator GetEnumerator() => new(this);

    public int Length
    {
        get
        {
            if (Raw.IsNotNull == 0)
                Machine.Fault(FaultKind.Null, null);
            return Raw.Length0 * Raw.Length1 * Raw.Length2;
        }
    }

    public long LongLength => Length;

    public int GetLength(int dimension)
    {
        Machine.CheckIndex(dimension, Rank);
        return dimension == 0 ? Raw.Length0 : dimension == 1 ? Raw.Length1 : Raw.Length2;
    }

    public long GetLongLength(int dimension) => GetLength(dimension);

    public int GetUpperBound(int dimension) => GetLength(dimension) - 1;

    public int GetLowerBound(int dimension)
    {
        Machine.CheckIndex(dimension, Rank);
        return 0;
    }

    public object Clone()
    {
        long bytes = (long)Length * ElementSize;
        RawArray copy = Raw with { Data = Machine.Allocate(bytes) };
        Machine.Copy(copy.Data, Raw.Data, bytes);
        return new Array(copy, Rank, ElementSize, TypeId, ElementId, ElementCode).AsObject();
    }

    /// <summary>The box that the array's own type would have made.</summary>
    internal object AsObject()
    {
        var raw = (RawArray*)Machine.Allocate(sizeof(RawArray));
        *raw = Raw;
        int kinship = Cilica.Corelib.Runtime.KinshipOf(Rank, ElementCode);
        return Cilica.Corelib.Runtime.AsObject(new() { TypeId = TypeId, Bits = kinship, Copy = raw });
    }

    public static T[] Empty<T>() => new RawArray(null, 0).As<T[]>();

    public static void Fill<T>(T[] array, T value) => Elements(array).Fill(value);

    public static void Fill<T>(T[] array, T value, int start, int count) =>
        Elements(array).Slice(start, count).Fill(value);

    public static void Reverse<T>(T[] array) => Elements(array).Reverse();

    public static void Reverse<T>(T[] array, int start, int count) => Elements(array).Slice(start, count).Reverse();

    public static void Sort<T>(T[] array) => Elements(array).Sort();

    public static void Sort<T>(T[] array, int start, int count) => Elements(array).Slice(start, count).Sort();

    public static void Sort<T>(T[] array, Comparison<T> comparison) => Elements(array).Sort(comparison);

    public static void Sort<TKey, TValue>(TKey[] keys, TValue[]? items) => Sort(keys, items, 0, Elements(keys).Length);

    public static void Sort<TKey, TValue>(TKey[] keys, TValue[]? items, int start, int count) =>
        Sorting.ByDefault(Elements(keys).Slice(start, count), items is null ? default : items.AsSpan(start, count));

    public static int IndexOf<T>(T[] array, T value) => Elements(array).IndexOf(value);

    public static int IndexOf<T>(T[] array, T value, int start) => IndexOf(array, value, start, array.Length - start);

    public static int IndexOf<T>(T[] array, T value, int start, int count)
    {
        int found = Elements(array).Slice(start, count).IndexOf(value);
        return found < 0 ? -1 : start + found;
    }

    public static int LastIndexOf<T>(T[] array, T value) => Elements(array).LastIndexOf(value);

    public static int BinarySearch<T>(T[] array, T value) where T : IComparable<T> =>
        MemoryExtensions.BinarySearch<T, T>(Elements(array), value);

    public static void Resize<T>(ref T[]? array, int length)
    {
        if (array is not null && array.Length == length)
            return;
        var resized = new T[length];
        Span<T> old = array;
        old.Slice(0, old.Length < length ? old.Length : length).CopyTo(resized);
        array = resized;
    }

    public static void Clear(Array array) => Clear(array, 0, array.Length);

    public static void Clear(Array array, int start, int count) =>
        Machine.Fill(array.AddressOf(start, count), 0, (long)count * array.ElementSize);

    public static void Copy(Array from, Array to, int count) => Copy(from, 0, to, 0, count);

    public static void Copy(Array from, int fromStart, Array to, int toStart, int count)
    {
        void* source = from.AddressOf(fromStart, count), destination = to.AddressOf(toStart, count);
        if (from.TypeId != to.TypeId)
            throw new NotSupportedException("A kernel can copy only between arrays of one type.");
        Machine.Copy(destination, source, (long)count * from.ElementSize);
    }

    /// <summary>What VB's <c>ReDim Preserve</c> does: only the last dimension may change.</summary>
    internal void CopyRowsTo(Array to)
    {
        int rows = 1;
        for (int axis = 0; axis < Rank - 1; axis++)
        {
            if (GetLength(axis) != to.GetLength(axis))
                throw new RankException("ReDim Preserve can change only the last dimension.");
            rows *= GetLength(axis);
        }
        int width = GetLength(Rank - 1), newWidth = to.GetLength(Rank - 1);
        for (int row = 0; row < rows; row++)
            Copy(this, row * width, to, row * newWidth, width < newWidth ? width : newWidth);
    }

    public void CopyTo(Array to, int start)
    {
        if (Rank != 1)
            throw new RankException("CopyTo needs an array of one dimension.");
        Copy(this, 0, to, start, Length);
    }

    static Span<T> Elements<T>(T[] array)
    {
        if (array is null)
            throw new ArgumentNullException(nameof(array));
        return array;
    }

    void* AddressOf(int start, int count)
    {
        if ((uint)start > (uint)Length || (uint)count > (uint)(Length - start))
            throw new ArgumentOutOfRangeException(nameof(start), "The range does not lie within its array.");
        return (byte*)Raw.Data + (long)start * ElementSize;
    }
}
