using System;
using Cilica.Corelib.GenericOperators;
using Cilica.Intrinsics;

namespace Cilica.Corelib;

/// <summary>The members that all number types have. It has T's layout, so it serves instance members too.</summary>
internal partial struct Number<T>
{
    readonly T value;

    public static T Zero => default!;
    public static T One => Op.Convert<int, T>(1);
    public static T NegativeOne => Op.Convert<int, T>(-1);
    public static T AdditiveIdentity => Zero;
    public static T MultiplicativeIdentity => One;
    public static int Radix => 2;

    public static T op_Addition(T x, T y) => Op.Add(x, y);
    public static T op_Subtraction(T x, T y) => Op.Subtract(x, y);
    public static T op_Multiply(T x, T y) => Op.Multiply(x, y);
    public static T op_Division(T x, T y) => Op.Divide(x, y);
    public static T op_Modulus(T x, T y) => Op.Remainder(x, y);
    public static T op_Increment(T x) => x + One;
    public static T op_Decrement(T x) => x - One;
    public static T op_UnaryNegation(T x) => Op.Negate(x);
    public static T op_UnaryPlus(T x) => x;

    public static T op_CheckedAddition(T x, T y) => Op.AddChecked(x, y);
    public static T op_CheckedSubtraction(T x, T y) => Op.SubtractChecked(x, y);
    public static T op_CheckedMultiply(T x, T y) => Op.MultiplyChecked(x, y);
    public static T op_CheckedDivision(T x, T y) => Op.Divide(x, y);
    public static T op_CheckedIncrement(T x) => Op.AddChecked(x, One);
    public static T op_CheckedDecrement(T x) => Op.SubtractChecked(x, One);
    public static T op_CheckedUnaryNegation(T x) => TypeInfo.IsReal<T>() ? -x : Op.SubtractChecked(Zero, x);

    public static bool op_Equality(T x, T y) => Op.Equal(x, y);
    public static bool op_Inequality(T x, T y) => !Op.Equal(x, y);
    public static bool op_LessThan(T x, T y) => Op.Less(x, y);
    public static bool op_LessThanOrEqual(T x, T y) => Op.LessOrEqual(x, y);
    public static bool op_GreaterThan(T x, T y) => Op.Less(y, x);
    public static bool op_GreaterThanOrEqual(T x, T y) => Op.LessOrEqual(y, x);

    public static bool IsZero(T x) => Op.Equal(x, Zero);
    public static bool IsNaN(T x) => !Op.Equal(x, x);
    public static bool IsRealNumber(T x) => Op.Equal(x, x);
    public static bool IsCanonical(T x) => true;
    public static bool IsComplexNumber(T x) => false;
    public static bool IsImaginaryNumber(T x) => false;

    public static int Sign(T x)
    {
        if (TypeInfo.IsReal<T>() && IsNaN(x))
            throw new ArithmeticException("NaN has no sign.");
        return x < Zero ? -1 : x > Zero ? 1 : 0;
    }

    public static T Clamp(T x, T min, T max)
    {
        CheckRange(min, max);
        return x < min ? min : x > max ? max : x;
    }

    public static T MinNative(T x, T y) => x < y ? x : y;
    public static T MaxNative(T x, T y) => x > y ? x : y;

    public static T ClampNative(T x, T min, T max)
    {
        CheckRange(min, max);
        return MinNative(MaxNative(x, min), max);
    }

    public static T CreateChecked<TOther>(TOther x) => Cast.Checked<TOther, T>(x);
    public static T CreateSaturating<TOther>(TOther x) => Cast.Saturating<TOther, T>(x);
    public static T CreateTruncating<TOther>(TOther x) => Cast.Truncating<TOther, T>(x);

    public readonly bool Equals(T other) => AreEqual(value, other);
    public readonly bool Equals(object? other) => other is T same && AreEqual(value, same);
    public readonly int CompareTo(T other) => Compare(value, other);
    public readonly int GetHashCode() => Hash(value);

    public readonly int CompareTo(object? other)
    {
        if (other is null)
            return 1;
        return other is T same ? Compare(value, same) : throw new ArgumentException("The types differ.");
    }

    /// <summary>Unlike the operator, this takes NaN to equal itself.</summary>
    internal static bool AreEqual(T x, T y) => Op.Equal(x, y) | (IsNaN(x) & IsNaN(y));

    /// <summary>NaN comes first.</summary>
    internal static int Compare(T x, T y)
    {
        if (TypeInfo.Size<T>() < 4)
            return Op.Convert<T, int>(x) - Op.Convert<T, int>(y);
        return x < y ? -1 : x > y ? 1 : (IsNaN(y) ? 1 : 0) - (IsNaN(x) ? 1 : 0);
    }

    internal static int Hash(T x)
    {
        long bits;
        if (TypeInfo.IsReal<T>())
            bits = IsZero(x) ? 0 : Real<T>.ToBits(IsNaN(x) ? Real<T>.PositiveInfinity : x);
        else
            bits = Op.Convert<T, long>(x);
        if (TypeInfo.IsSame<T, char>())
            return (int)bits | (int)bits << 16;
        return TypeInfo.Size<T>() == 8 ? (int)bits ^ (int)(bits >> 32) : (int)bits;
    }

    internal static void CheckRange(T min, T max)
    {
        if (min > max)
            throw new ArgumentException("The minimum is greater than the maximum.");
    }
}
