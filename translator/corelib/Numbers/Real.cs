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
    public static T DegreesToRadians(T degrees) => Times(degrees, Math.PI / 180, 2.9486522708701687E-19);
    public static T RadiansToDegrees(T radians) => Times(radians, 180 / Math.PI, -1.9878495670576283E-15);

    // .NET leaves these to the processor. Ours are the same everywhere.
    public static T MultiplyAddEstimate(T x, T y, T addend) => Llvm.Fma(x, y, addend);
    public static T Lerp(T from, T to, T amount) => Llvm.Fma(from, One - amount, to * amount);
    public static T ReciprocalEstimate(T x) => One / x;
    public static T ReciprocalSqrtEstimate(T x) => One / Sqrt(x);
    public static TInteger ConvertToIntegerNative<TInteger>(T x) => ConvertToInteger<TInteger>(x);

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

    /// <summary>The product with a constant in two parts, rounded once. A float's is rounded from a double.</summary>
    static T Times(T x, double high, double low)
    {
        double wide = Op.Convert<T, double>(x), product = wide * high;
        if (IsSingle | wide == 0 | !Real<double>.IsFinite(product))
            return Op.Convert<double, T>(product);
        if (Math.Abs(wide) > 1e-280)
            return Op.Convert<double, T>(Llvm.Fma(wide, high, wide * low));
        // The low part would underflow. Scaled up, it corrects the plain product.
        const double Up = 1.0715086071862673E+301, Down = 1 / Up;
        double missing = Llvm.Fma(wide * Up, high, -product * Up) + wide * Up * low;
        return Op.Convert<double, T>(Real<double>.CopySign(Llvm.Fma(missing, Down, product), wide));
    }

    /// <summary>A float's are extended by their sign.</summary>
    internal static long ToBits(T x) => TypeInfo.Size<T>() == 4 ? Machine.Bits<T, int>(x) : Machine.Bits<T, long>(x);

    static T FromBits(long bits) =>
        TypeInfo.Size<T>() == 4 ? Machine.Bits<int, T>((int)bits) : Machine.Bits<long, T>(bits);

    /// <summary>For literals alone, so that no double is left in float code.</summary>
    static T Of(double literal) => Op.Convert<double, T>(literal);

    static T Of(float narrow, double wide) => TypeInfo.Size<T>() == 4 ? Op.Convert<float, T>(narrow) : Of(wide);
}
