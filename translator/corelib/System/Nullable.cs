using Cilica.Corelib;

namespace System;

public struct Nullable<T>(T value) where T : struct
{
    readonly bool hasValue = true;
    T value = value;

    public readonly bool HasValue => hasValue;

    public readonly T Value => hasValue ? value : throw new InvalidOperationException("A nullable has no value.");

    public static implicit operator T?(T value) => new Nullable<T>(value);

    public static explicit operator T(T? value) => value!.Value;

    public readonly T GetValueOrDefault() => value;

    public readonly T GetValueOrDefault(T defaultValue) => hasValue ? value : defaultValue;

    public readonly bool Equals(object? other) =>
        other is T held ? hasValue && Members.Equal(value, held) : !hasValue && other is null;

    public readonly int GetHashCode() => hasValue ? Members.Hash(value) : 0;
}

public static class Nullable
{
    public static bool Equals<T>(T? left, T? right) where T : struct =>
        left.HasValue == right.HasValue &&
        (!left.HasValue || Members.Equal(left.GetValueOrDefault(), right.GetValueOrDefault()));

    public static int Compare<T>(T? left, T? right) where T : struct
    {
        if (left.HasValue && right.HasValue)
            return Members.Compare(left.GetValueOrDefault(), right.GetValueOrDefault());
        return left.HasValue ? 1 : right.HasValue ? -1 : 0;
    }
}
