using System;
using Cilica.Corelib.GenericOperators;
using Cilica.Intrinsics;

namespace Cilica.Corelib;

/// <summary>The members that float and double have. Those in this file are exact.</summary>
internal partial struct Real<T>
{
    readonly T value;

    static T Zero => default!;
    static T One => Of(1);
    static T SmallestNormal => Of(1.17549435E-38f, 2.2250738585072014E-308);

    public static T E => Of(Math.E);
    public static T Pi => Of(Math.PI);
    public static T Tau => Of(2 * Math.PI);
    public static T Epsilon => FromBits(1);
    public static T NaN => Of(0.0 / 0.0);
    public static T PositiveInfinity => Of(1.0 / 0.0);
    public static T NegativeInfinity => Of(-1.0 / 0.0);
    public static T NegativeZero => Of(-0.0);
    public static T MaxValue => Of(3.40282347E+38f, 1.7976931348623157E+308);
    public static T MinValue => -MaxValue;
    public static T AllBitsSet => FromBits(-1);

    public static T op_BitwiseAnd(T x, T y) => FromBits(ToBits(x) & ToBits(y));
    public static T op_BitwiseOr(T x, T y) => FromBits(ToBits(x) | ToBits(y));
    public static T op_ExclusiveOr(T x, T y) => FromBits(ToBits(x) ^ ToBits(y));
    public static T op_OnesComplement(T x) => FromBits(~ToBits(x));

    public static bool IsNaN(T x) => !Op.Equal(x, x);
    public static bool IsFinite(T x) => Abs(x) < PositiveInfinity;
    public static bool IsInfinity(T x) => IsPositiveInfinity(Abs(x));
    public static bool IsPositiveInfinity(T x) => Op.Equal(x, PositiveInfinity);
    public static bool IsNegativeInfinity(T x) => Op.Equal(x, NegativeInfinity);
    public static bool IsNegative(T x) => ToBits(x) < 0;
    public static bool IsPositive(T x) => ToBits(x) >= 0;
    public static bool IsNormal(T x) => IsFinite(x) & Abs(x) >= SmallestNormal;
    public static bool IsSubnormal(T x) => ToBits(Abs(x)) != 0 & Abs(x) < SmallestNormal;
    public static bool IsInteger(T x) => IsFinite(x) & Op.Equal(x, Truncate(x));
    public static bool IsEvenInteger(T x) => IsInteger(x) & IsInteger(x * Of(0.5));
    public static bool IsOddInteger(T x) => IsInteger(x) & !IsInteger(x * Of(0.5));

    public static bool IsPow2(T x)
    {
        long fraction = ToBits(x) & (ToBits(SmallestNormal) - 1);
        return x > Zero & IsFinite(x) & (IsNormal(x) ? fraction == 0 : Integer<long>.IsPow2(fraction));
    }

    public static T Abs(T x) => Llvm.Fabs(x);
    public static T CopySign(T x, T sign) => Llvm.CopySign(x, sign);
    public static T Sqrt(T x) => Llvm.Sqrt(x);
    public static T FusedMultiplyAdd(T x, T y, T addend) => Llvm.Fma(x, y, addend);
    public static T Ieee754Remainder(T x, T y) => DeviceLib.Remainder(x, y);
    public static T ScaleB(T x, int n) => DeviceLib.ScalbN(x, n);
    public static int ILogB(T x) => DeviceLib.ILogB(x);
    public static T DegreesToRadians(T degrees) => degrees * Pi / Of(180);
    public static T RadiansToDegrees(T radians) => radians * Of(180) / Pi;

    // .NET leaves these to the processor. Ours are the same everywhere.
    public static T MultiplyAddEstimate(T x, T y, T addend) => Llvm.Fma(x, y, addend);
    public static T Lerp(T from, T to, T amount) => Llvm.Fma(from, One - amount, to * amount);
    public static T ReciprocalEstimate(T x) => One / x;
    public static T ReciprocalSqrtEstimate(T x) => One / Sqrt(x);
    public static TInteger ConvertToIntegerNative<TInteger>(T x) => ConvertToInteger<TInteger>(x);

    // .NET 11 compiles this to a cast, so small types wrap.
    public static TInteger ConvertToInteger<TInteger>(T x) => Op.Convert<T, TInteger>(x);

    public static T Min(T x, T y) => Llvm.Minimum(x, y);
    public static T Max(T x, T y) => Llvm.Maximum(x, y);
    public static T MinNumber(T x, T y) => IsNaN(y) ? x : IsNaN(x) ? y : Min(x, y);
    public static T MaxNumber(T x, T y) => IsNaN(y) ? x : IsNaN(x) ? y : Max(x, y);
    public static T MinMagnitude(T x, T y) => Abs(x) < Abs(y) ? x : Abs(y) < Abs(x) ? y : Min(x, y);
    public static T MaxMagnitude(T x, T y) => Abs(x) > Abs(y) ? x : Abs(y) > Abs(x) ? y : Max(x, y);
    public static T MinMagnitudeNumber(T x, T y) => IsNaN(y) ? x : IsNaN(x) ? y : MinMagnitude(x, y);
    public static T MaxMagnitudeNumber(T x, T y) => IsNaN(y) ? x : IsNaN(x) ? y : MaxMagnitude(x, y);

    public static T Clamp(T x, T min, T max)
    {
        Number<T>.CheckRange(min, max);
        return Min(Max(x, min), max);
    }

    public static T BitIncrement(T x)
    {
        if (!(x < PositiveInfinity))
            return x;
        return Op.Equal(x, Zero) ? Epsilon : FromBits(ToBits(x) + (IsNegative(x) ? -1 : 1));
    }

    public static T BitDecrement(T x) => -BitIncrement(-x);

    public static T Floor(T x) => Llvm.Floor(x);
    public static T Ceiling(T x) => Llvm.Ceil(x);
    public static T Truncate(T x) => Llvm.Trunc(x);
    public static T Round(T x) => Llvm.RoundEven(x);
    public static T Round(T x, int digits) => Round(x, digits, MidpointRounding.ToEven);

    public static T Round(T x, MidpointRounding mode) => mode switch
    {
        MidpointRounding.ToEven => Round(x),
        // Adding a whole half would carry the number just below it up to one.
        MidpointRounding.AwayFromZero => Truncate(x + CopySign(Of(0.49999997f, 0.49999999999999994), x)),
        MidpointRounding.ToZero => Truncate(x),
        MidpointRounding.ToNegativeInfinity => Floor(x),
        MidpointRounding.ToPositiveInfinity => Ceiling(x),
        _ => throw new ArgumentException("The rounding mode is not a MidpointRounding."),
    };

    public static T Round(T x, int digits, MidpointRounding mode)
    {
        if ((uint)digits > (TypeInfo.Size<T>() == 4 ? 6u : 15u))
            throw new ArgumentOutOfRangeException("digits", "A float takes 0 to 6 digits, a double 0 to 15.");
        T scale = Factor(1, Of(1e1)) * Factor(2, Of(1e2)) * Factor(4, Of(1e4)) * Factor(8, Of(1e8));
        return Abs(x) < Of(1e8f, 1e16) ? Round(x * scale, mode) / scale : x;

        T Factor(int bit, T power) => (digits & bit) != 0 ? power : One;
    }

    /// <summary>A float's are extended by their sign.</summary>
    internal static long ToBits(T x) => TypeInfo.Size<T>() == 4 ? Machine.Bits<T, int>(x) : Machine.Bits<T, long>(x);

    static T FromBits(long bits) =>
        TypeInfo.Size<T>() == 4 ? Machine.Bits<int, T>((int)bits) : Machine.Bits<long, T>(bits);

    /// <summary>For literals alone, so that no double is left in float code.</summary>
    static T Of(double literal) => Op.Convert<double, T>(literal);

    static T Of(float narrow, double wide) => TypeInfo.Size<T>() == 4 ? Op.Convert<float, T>(narrow) : Of(wide);
}
