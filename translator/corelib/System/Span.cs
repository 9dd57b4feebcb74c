using System.Runtime.CompilerServices;
using Cilica.Intrinsics;

namespace System;

/// <summary>A <see cref="ReadOnlySpan{T}"/> that may be written through.</summary>
public readonly unsafe ref struct Span<T>
{
    readonly ReadOnlySpan<T> view;

    internal Span(ReadOnlySpan<T> view) => this.view = view;

    public Span(void* pointer, int length) => view = new(pointer, length);

    public Span(T[]? array) => view = new(array);

    public Span(T[]? array, int start, int length) => view = new(array, start, length);

    public Span(ref T reference) => view = new(Unsafe.AsPointer(in reference), 1);

    public static Span<T> Empty => default;

    public int Length => view.Length;

    public bool IsEmpty => view.IsEmpty;

    internal T* Data => view.Data;

    public ref T this[int index] => ref Unsafe.AsRef(in view[index]);

    public static implicit operator Span<T>(T[]? array) => new(array);

    public static implicit operator ReadOnlySpan<T>(Span<T> span) => span.view;

    public static bool operator ==(Span<T> left, Span<T> right) => left.view == right.view;

    public static bool operator !=(Span<T> left, Span<T> right) => left.view != right.view;

    public ref T GetPinnableReference() => ref Unsafe.AsRef(in view.GetPinnableReference());

    public Span<T> Slice(int start) => new(view.Slice(start));

    public Span<T> Slice(int start, int length) => new(view.Slice(start, length));

    public void CopyTo(Span<T> destination) => view.CopyTo(destination);

    public bool TryCopyTo(Span<T> destination) => view.TryCopyTo(destination);

    public T[] ToArray() => view.ToArray();

    public void Clear() => Machine.Fill(Data, 0, (long)(uint)Length * sizeof(T));

    public void Fill(T value)
    {
        for (int i = 0; i < Length; i++)
            Data[i] = value;
    }

    public Enumerator GetEnumerator() => new(view.GetEnumerator());

    public ref struct Enumerator
    {
        ReadOnlySpan<T>.Enumerator inner;

        internal Enumerator(ReadOnlySpan<T>.Enumerator inner) => this.inner = inner;

        public readonly ref T Current => ref Unsafe.AsRef(in inner.Current);

        public bool MoveNext() => inner.MoveNext();
    }
}
