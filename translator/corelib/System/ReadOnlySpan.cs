using System.Runtime.CompilerServices;
using Cilica.Corelib;
using Cilica.Intrinsics;

namespace System;

public readonly unsafe ref struct ReadOnlySpan<T>
{
    internal readonly T* Data;

    public ReadOnlySpan(void* pointer, int length)
    {
        if (length < 0)
            throw new ArgumentOutOfRangeException(nameof(length), "The length of a span is negative.");
        Data = (T*)pointer;
        Length = length;
    }

    public ReadOnlySpan(T[]? array)
    {
        // A null array has no data and a length of 0.
        RawArray raw = RawArray.Of(array);
        Data = (T*)raw.Data;
        Length = raw.Length0;
    }

    public ReadOnlySpan(T[]? array, int start, int length) => this = new ReadOnlySpan<T>(array).Slice(start, length);

    public ReadOnlySpan(ref readonly T reference) : this(Unsafe.AsPointer(in reference), 1)
    {
    }

    public static ReadOnlySpan<T> Empty => default;

    public int Length { get; }

    public bool IsEmpty => Length == 0;

    public ref readonly T this[int index]
    {
        get
        {
            Machine.CheckIndex(index, Length);
            return ref Data[(uint)index];
        }
    }

    public static implicit operator ReadOnlySpan<T>(T[]? array) => new(array);

    public static bool operator ==(ReadOnlySpan<T> left, ReadOnlySpan<T> right) =>
        left.Length == right.Length && left.Data == right.Data;

    public static bool operator !=(ReadOnlySpan<T> left, ReadOnlySpan<T> right) => !(left == right);

    public ref readonly T GetPinnableReference() => ref *(Length == 0 ? null : Data);

    public ReadOnlySpan<T> Slice(int start) => Slice(start, Length - start);

    public ReadOnlySpan<T> Slice(int start, int length)
    {
        if ((uint)start > (uint)Length || (uint)length > (uint)(Length - start))
            throw new ArgumentOutOfRangeException(nameof(start), "The slice does not lie within its span or array.");
        return new(Data + (uint)start, length);
    }

    public void CopyTo(Span<T> destination)
    {
        if (!TryCopyTo(destination))
            throw new ArgumentException("The destination is too short.");
    }

    public bool TryCopyTo(Span<T> destination)
    {
        if (Length > destination.Length)
            return false;
        Machine.Copy(destination.Data, Data, (long)(uint)Length * sizeof(T));
        return true;
    }

    public T[] ToArray()
    {
        var copy = new T[Length];
        CopyTo(copy);
        return copy;
    }

    public Enumerator GetEnumerator() => new(this);

    public ref struct Enumerator
    {
        readonly ReadOnlySpan<T> span;
        int index = -1;

        internal Enumerator(ReadOnlySpan<T> span) => this.span = span;

        public readonly ref readonly T Current => ref span[index];

        public bool MoveNext()
        {
            if (index + 1 >= span.Length)
                return false;
            index++;
            return true;
        }
    }
}
