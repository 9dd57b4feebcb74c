using Cilica.Corelib.GenericOperators;
using Cilica.Intrinsics;

namespace Cilica.Corelib;

/// <summary>The members that the integer types, char and enums have.</summary>
internal partial struct Integer<T>
{
    readonly T value;

    static int Width => TypeInfo.Size<T>() * 8;
    static T One => Number<T>.One;

    public static T AllBitsSet => Op.Convert<int, T>(-1);
    public static T MinValue => TypeInfo.IsSigned<T>() ? Op.ShiftLeft(One, Width - 1) : default!;
    public static T MaxValue => ~MinValue;

    public static T op_BitwiseAnd(T x, T y) => Op.And(x, y);
    public static T op_BitwiseOr(T x, T y) => Op.Or(x, y);
    public static T op_ExclusiveOr(T x, T y) => Op.Xor(x, y);
    public static T op_OnesComplement(T x) => Op.Not(x);
    public static T op_LeftShift(T x, int count) => Op.ShiftLeft(x, count & (Width - 1));
    public static T op_RightShift(T x, int count) => Op.ShiftRight(x, count & (Width - 1));

    public static T op_UnsignedRightShift(T x, int count) => TypeInfo.Size<T>() == 8
        ? Op.Convert<ulong, T>(Op.Convert<T, ulong>(x) >> count)
        : Op.Convert<uint, T>(Word(x) >> (count & (Width - 1)));

    public static T RotateLeft(T x, int count) => op_LeftShift(x, count) | op_UnsignedRightShift(x, -count);
    public static T RotateRight(T x, int count) => RotateLeft(x, -count);

    public static T PopCount(T x) => TypeInfo.Size<T>() == 8 ? Llvm.Ctpop(x) : Op.Convert<uint, T>(Llvm.Ctpop(Word(x)));

    public static T LeadingZeroCount(T x) =>
        TypeInfo.Size<T>() == 8 ? Llvm.Ctlz(x) : Op.Convert<int, T>((int)Llvm.Ctlz(Word(x)) - (32 - Width));

    public static T TrailingZeroCount(T x) =>
        TypeInfo.Size<T>() == 8 ? Llvm.Cttz(x) : Op.Convert<uint, T>(Llvm.Cttz(Word(x) | ~Word(AllBitsSet)));

    public static T Log2(T x)
    {
        if (IsNegative(x))
            throw new System.ArgumentOutOfRangeException("value", "The value must not be negative.");
        return Op.Convert<int, T>(Width - 1) - LeadingZeroCount(x | One);
    }

    public static bool IsPow2(T x) => Number<T>.IsZero(x & (x - One)) & x > Number<T>.Zero;
    public static bool IsNegative(T x) => Op.Less(x, default!);
    public static bool IsPositive(T x) => !IsNegative(x);
    public static bool IsEvenInteger(T x) => Number<T>.IsZero(x & One);
    public static bool IsOddInteger(T x) => !IsEvenInteger(x);
    public static bool IsInteger(T x) => true;
    public static bool IsFinite(T x) => true;
    public static bool IsNormal(T x) => !Number<T>.IsZero(x);
    public static bool IsSubnormal(T x) => false;
    public static bool IsInfinity(T x) => false;
    public static bool IsPositiveInfinity(T x) => false;
    public static bool IsNegativeInfinity(T x) => false;

    public static T Abs(T x) => CopySign(x, One);

    public static T CopySign(T x, T sign)
    {
        if (!TypeInfo.IsSigned<T>())
            return x;
        if (Op.Equal(x, MinValue) & !IsNegative(sign))
            Machine.Fault(FaultKind.Overflow, null);
        return IsNegative(x) == IsNegative(sign) ? x : -x;
    }

    public static T Min(T x, T y) => Op.Less(y, x) ? y : x;
    public static T Max(T x, T y) => Op.Less(x, y) ? y : x;
    public static T MinNumber(T x, T y) => Min(x, y);
    public static T MaxNumber(T x, T y) => Max(x, y);
    public static T MinMagnitude(T x, T y) => HasLessMagnitude(x, y) ? x : y;
    public static T MaxMagnitude(T x, T y) => HasLessMagnitude(x, y) ? y : x;
    public static T MinMagnitudeNumber(T x, T y) => MinMagnitude(x, y);
    public static T MaxMagnitudeNumber(T x, T y) => MaxMagnitude(x, y);
    public static T MultiplyAddEstimate(T x, T y, T addend) => x * y + addend;

    public static (T, T) DivRem(T x, T y) => (DivRem(x, y, out T remainder), remainder);

    public readonly int GetByteCount() => TypeInfo.Size<T>();

    public readonly int GetShortestBitLength() => IsNegative(value)
        ? Width + 1 - Op.Convert<T, int>(LeadingZeroCount(~value))
        : Width - Op.Convert<T, int>(LeadingZeroCount(value));

    internal static T DivRem(T x, T y, out T remainder)
    {
        T quotient = x / y;
        remainder = x - quotient * y;
        return quotient;
    }

    /// <summary>The bits of a type of up to 32, with zeros above them.</summary>
    static uint Word(T x) => Op.Convert<T, uint>(x) & (uint.MaxValue >> (32 - Width));

    /// <summary>Of two equal magnitudes, the negative one is less.</summary>
    static bool HasLessMagnitude(T x, T y)
    {
        if (!TypeInfo.IsSigned<T>())
            return x < y;
        // MinValue has no positive counterpart, so the negative ones are compared.
        T first = IsNegative(x) ? x : -x, second = IsNegative(y) ? y : -y;
        return Op.Equal(first, second) ? x < y : first > second;
    }
}
