// No exception is ever constructed: `throw` reports its type and its literal message. These are the ones that this
// library throws; a kernel can throw any other.
#pragma warning disable CS9113 // The translator reads the constructors' arguments.

using Cilica.Corelib;

namespace System;

public class Exception(string? message = null);

public sealed class InvalidCastException : Exception;

public sealed class InvalidOperationException(string message) : Exception;

public sealed class NotSupportedException(string message) : Exception
{
    // The compiler needs this for extension members.
    public NotSupportedException() : this("") { }
}

public sealed class OverflowException(string? message = null) : Exception;

public sealed class ArithmeticException(string? message = null) : Exception;

public sealed class FormatException(string? message = null) : Exception;

public sealed class RankException(string message) : Exception;

public sealed class ArgumentException(string? message, string? parameter = null) : Exception
{
    public static void ThrowIfNullOrEmpty(string? argument, string? name)
    {
        if (argument is null)
            throw new ArgumentNullException(name);
        if (argument.Length == 0)
            throw new ArgumentException(name);
    }
}

public sealed unsafe class ArgumentNullException(string? parameter) : Exception
{
    public static void ThrowIfNull(object? argument, string? name)
    {
        if (argument is null)
            throw new ArgumentNullException(name);
    }

    public static void ThrowIfNull(void* argument, string? name)
    {
        if (argument == null)
            throw new ArgumentNullException(name);
    }
}

public sealed class ArgumentOutOfRangeException(string? parameter, string? message) : Exception
{
    /// <summary>The members of <c>INumberBase</c> that are needed here.</summary>
    public interface ISigned<T>
    {
        static abstract bool IsZero(T value);
        static abstract bool IsNegative(T value);
    }

    public static void ThrowIfZero<T>(T value, string? name) where T : ISigned<T> => ThrowIf(T.IsZero(value), name);

    public static void ThrowIfNegative<T>(T value, string? name) where T : ISigned<T> =>
        ThrowIf(T.IsNegative(value), name);

    public static void ThrowIfNegativeOrZero<T>(T value, string? name) where T : ISigned<T> =>
        ThrowIf(T.IsNegative(value) || T.IsZero(value), name);

    public static void ThrowIfEqual<T>(T value, T other, string? name) =>
        ThrowIf(Members.Equal(value, other), name);

    public static void ThrowIfNotEqual<T>(T value, T other, string? name) =>
        ThrowIf(!Members.Equal(value, other), name);

    public static void ThrowIfGreaterThan<T>(T value, T other, string? name) where T : IComparable<T> =>
        ThrowIf(value.CompareTo(other) > 0, name);

    public static void ThrowIfGreaterThanOrEqual<T>(T value, T other, string? name) where T : IComparable<T> =>
        ThrowIf(value.CompareTo(other) >= 0, name);

    public static void ThrowIfLessThan<T>(T value, T other, string? name) where T : IComparable<T> =>
        ThrowIf(value.CompareTo(other) < 0, name);

    public static void ThrowIfLessThanOrEqual<T>(T value, T other, string? name) where T : IComparable<T> =>
        ThrowIf(value.CompareTo(other) <= 0, name);

    static void ThrowIf(bool condition, string? name)
    {
        if (condition)
            throw new ArgumentOutOfRangeException(null, name);
    }
}
