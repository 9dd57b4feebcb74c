using System;

namespace Cilica.Corelib;

/// <summary>
/// The default comparers, and <c>new T()</c>. C# cannot call a member of T without a constraint, so
/// cil/default_members.cpp turns each extern method into the one below it that suits T.
/// </summary>
internal static class Members
{
    public static extern bool Equal<T>(T left, T right);
    public static extern int Compare<T>(T left, T right);
    public static extern int Hash<T>(T value);
    public static extern T New<T>();

    // C# has no way to write IL's `volatile.` prefix on a reference.
    public static extern T ReadVolatile<T>(ref readonly T cell);
    public static extern void WriteVolatile<T>(ref T cell, T value);

    static bool EqualByInterface<T>(T left, T right) where T : IEquatable<T> =>
        left is null || right is null ? left is null && right is null : left.Equals(right);

    static bool EqualByOverride<T>(T left, T right) where T : IObject => left.Equals(right);

    static bool EqualNullable<T>(T? left, T? right) where T : struct => Nullable.Equals(left, right);

    static int CompareByInterface<T>(T left, T right) where T : IComparable<T> => left.CompareTo(right);

    static int CompareNullable<T>(T? left, T? right) where T : struct => Nullable.Compare(left, right);

    static int HashByOverride<T>(T value) where T : IObject => value is null ? 0 : value.GetHashCode();

    /// <summary>The virtual members of .NET's <c>object</c>.</summary>
    interface IObject
    {
        bool Equals(object? other);
        int GetHashCode();
    }
}
