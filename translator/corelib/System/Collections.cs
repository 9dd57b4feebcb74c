using Cilica.Corelib;

namespace System.Collections.Generic;

public interface IEqualityComparer<T>;

public sealed class EqualityComparer<T>
{
    EqualityComparer()
    {
    }

    public static EqualityComparer<T> Default => new();

    public bool Equals(T left, T right) => Members.Equal(left, right);

    public int GetHashCode(T value) => Members.Hash(value);
}

public sealed class Comparer<T>
{
    Comparer()
    {
    }

    public static Comparer<T> Default => new();

    public int Compare(T left, T right) => Members.Compare(left, right);
}

public readonly struct KeyValuePair<TKey, TValue>(TKey key, TValue value)
{
    public TKey Key { get; } = key;
    public TValue Value { get; } = value;

    public void Deconstruct(out TKey key, out TValue value)
    {
        key = Key;
        value = Value;
    }
}

public static class KeyValuePair
{
    public static KeyValuePair<TKey, TValue> Create<TKey, TValue>(TKey key, TValue value) => new(key, value);
}
