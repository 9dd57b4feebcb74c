using Cilica.Corelib;

namespace System;

/// <summary>As in .NET, each operation is done on floats and then rounded.</summary>
public readonly partial struct Half
{
    public static Half Zero => new(0x0000);
    public static Half NegativeZero => new(0x8000);
    public static Half One => new(0x3C00);
    public static Half NegativeOne => new(0xBC00);
    public static Half Epsilon => new(0x0001);
    public static Half MaxValue => new(0x7BFF);
    public static Half MinValue => new(0xFBFF);
    public static Half PositiveInfinity => new(0x7C00);
    public static Half NegativeInfinity => new(0xFC00);
    public static Half NaN => new(0xFE00);
    public static Half E => new(0x4170);
    public static Half Pi => new(0x4248);
    public static Half Tau => new(0x4648);
    public static Half AllBitsSet => new(0xFFFF);
    public static Half AdditiveIdentity => Zero;
    public static Half MultiplicativeIdentity => One;
    public static int Radix => 2;

    public static Half operator +(Half x, Half y) => (Half)((float)x + (float)y);
    public static Half operator -(Half x, Half y) => (Half)((float)x - (float)y);
    public static Half operator *(Half x, Half y) => (Half)((float)x * (float)y);
    public static Half operator /(Half x, Half y) => (Half)((float)x / (float)y);
    public static Half operator %(Half x, Half y) => (Half)((float)x % (float)y);
    public static Half operator checked +(Half x, Half y) => x + y;
    public static Half operator checked -(Half x, Half y) => x - y;
    public static Half operator checked *(Half x, Half y) => x * y;
    public static Half operator checked /(Half x, Half y) => x / y;
    public static Half operator ++(Half x) => x + One;
    public static Half operator --(Half x) => x - One;
    public static Half operator checked ++(Half x) => x + One;
    public static Half operator checked --(Half x) => x - One;
    public static Half operator -(Half x) => new((ushort)(x.Bits ^ 0x8000));
    public static Half operator checked -(Half x) => new((ushort)(x.Bits ^ 0x8000));
    public static Half operator +(Half x) => x;
    public static Half operator ~(Half x) => new((ushort)~x.Bits);
    public static Half operator &(Half x, Half y) => new((ushort)(x.Bits & y.Bits));
    public static Half operator |(Half x, Half y) => new((ushort)(x.Bits | y.Bits));
    public static Half operator ^(Half x, Half y) => new((ushort)(x.Bits ^ y.Bits));
    public static bool operator ==(Half x, Half y) => (float)x == (float)y;
    public static bool operator !=(Half x, Half y) => (float)x != (float)y;
    public static bool operator <(Half x, Half y) => (float)x < (float)y;
    public static bool operator >(Half x, Half y) => (float)x > (float)y;
    public static bool operator <=(Half x, Half y) => (float)x <= (float)y;
    public static bool operator >=(Half x, Half y) => (float)x >= (float)y;

    public static bool IsNaN(Half x) => Real<float>.IsNaN((float)x);
    public static bool IsFinite(Half x) => Real<float>.IsFinite((float)x);
    public static bool IsInfinity(Half x) => Real<float>.IsInfinity((float)x);
    public static bool IsPositiveInfinity(Half x) => Real<float>.IsPositiveInfinity((float)x);
    public static bool IsNegativeInfinity(Half x) => Real<float>.IsNegativeInfinity((float)x);
    public static bool IsInteger(Half x) => Real<float>.IsInteger((float)x);
    public static bool IsEvenInteger(Half x) => Real<float>.IsEvenInteger((float)x);
    public static bool IsOddInteger(Half x) => Real<float>.IsOddInteger((float)x);
    public static bool IsPow2(Half x) => Real<float>.IsPow2((float)x);
    public static bool IsZero(Half x) => Number<float>.IsZero((float)x);
    public static bool IsRealNumber(Half x) => Number<float>.IsRealNumber((float)x);
    public static bool IsCanonical(Half x) => Number<float>.IsCanonical((float)x);
    public static bool IsComplexNumber(Half x) => Number<float>.IsComplexNumber((float)x);
    public static bool IsImaginaryNumber(Half x) => Number<float>.IsImaginaryNumber((float)x);
    public static bool IsNegative(Half x) => (short)x.Bits < 0;
    public static bool IsPositive(Half x) => (short)x.Bits >= 0;
    public static bool IsNormal(Half x) => Abs(x).Bits is >= 0x400 and < 0x7C00;
    public static bool IsSubnormal(Half x) => Abs(x).Bits is > 0 and < 0x400;

    public static Half Abs(Half x) => new((ushort)(x.Bits & 0x7FFF));
    public static Half CopySign(Half x, Half sign) => Abs(x) | (sign & NegativeZero);
    public static Half BitDecrement(Half x) => -BitIncrement(-x);

    public static Half BitIncrement(Half x) =>
        !(x < PositiveInfinity) ? x : IsZero(x) ? Epsilon : new((ushort)(x.Bits + (IsNegative(x) ? -1 : 1)));

    public static (Half, Half) SinCos(Half x) => (Sin(x), Cos(x));
    public static (Half, Half) SinCosPi(Half x) => (SinPi(x), CosPi(x));
    public static TInteger ConvertToInteger<TInteger>(Half x) => Cast.Saturating<Half, TInteger>(x);
    public static TInteger ConvertToIntegerNative<TInteger>(Half x) => Cast.Saturating<Half, TInteger>(x);
    public static int Sign(Half x) => Number<float>.Sign((float)x);
    public static int ILogB(Half x) => Real<float>.ILogB((float)x);
    public static Half Sqrt(Half x) => (Half)Real<float>.Sqrt((float)x);
    public static Half Floor(Half x) => (Half)Real<float>.Floor((float)x);
    public static Half Ceiling(Half x) => (Half)Real<float>.Ceiling((float)x);
    public static Half Truncate(Half x) => (Half)Real<float>.Truncate((float)x);
    public static Half Round(Half x) => (Half)Real<float>.Round((float)x);
    public static Half ReciprocalEstimate(Half x) => (Half)Real<float>.ReciprocalEstimate((float)x);
    public static Half ReciprocalSqrtEstimate(Half x) => (Half)Real<float>.ReciprocalSqrtEstimate((float)x);
    public static Half DegreesToRadians(Half x) => (Half)Real<float>.DegreesToRadians((float)x);
    public static Half RadiansToDegrees(Half x) => (Half)Real<float>.RadiansToDegrees((float)x);
    public static Half LogP1(Half x) => (Half)Real<float>.LogP1((float)x);
    public static Half Log2P1(Half x) => (Half)Real<float>.Log2P1((float)x);
    public static Half Log10P1(Half x) => (Half)Real<float>.Log10P1((float)x);
    public static Half Exp2M1(Half x) => (Half)Real<float>.Exp2M1((float)x);
    public static Half Exp10M1(Half x) => (Half)Real<float>.Exp10M1((float)x);
    public static Half AsinPi(Half x) => (Half)Real<float>.AsinPi((float)x);
    public static Half AcosPi(Half x) => (Half)Real<float>.AcosPi((float)x);
    public static Half AtanPi(Half x) => (Half)Real<float>.AtanPi((float)x);
    public static Half Exp(Half x) => (Half)Real<float>.Exp((float)x);
    public static Half Exp2(Half x) => (Half)Real<float>.Exp2((float)x);
    public static Half Exp10(Half x) => (Half)Real<float>.Exp10((float)x);
    public static Half ExpM1(Half x) => (Half)Real<float>.ExpM1((float)x);
    public static Half Log(Half x) => (Half)Real<float>.Log((float)x);
    public static Half Log2(Half x) => (Half)Real<float>.Log2((float)x);
    public static Half Log10(Half x) => (Half)Real<float>.Log10((float)x);
    public static Half Cbrt(Half x) => (Half)Real<float>.Cbrt((float)x);
    public static Half Sin(Half x) => (Half)Real<float>.Sin((float)x);
    public static Half Cos(Half x) => (Half)Real<float>.Cos((float)x);
    public static Half Tan(Half x) => (Half)Real<float>.Tan((float)x);
    public static Half SinPi(Half x) => (Half)Real<float>.SinPi((float)x);
    public static Half CosPi(Half x) => (Half)Real<float>.CosPi((float)x);
    public static Half TanPi(Half x) => (Half)Real<float>.TanPi((float)x);
    public static Half Asin(Half x) => (Half)Real<float>.Asin((float)x);
    public static Half Acos(Half x) => (Half)Real<float>.Acos((float)x);
    public static Half Atan(Half x) => (Half)Real<float>.Atan((float)x);
    public static Half Sinh(Half x) => (Half)Real<float>.Sinh((float)x);
    public static Half Cosh(Half x) => (Half)Real<float>.Cosh((float)x);
    public static Half Tanh(Half x) => (Half)Real<float>.Tanh((float)x);
    public static Half Asinh(Half x) => (Half)Real<float>.Asinh((float)x);
    public static Half Acosh(Half x) => (Half)Real<float>.Acosh((float)x);
    public static Half Atanh(Half x) => (Half)Real<float>.Atanh((float)x);
    public static Half Min(Half x, Half y) => (Half)Real<float>.Min((float)x, (float)y);
    public static Half Max(Half x, Half y) => (Half)Real<float>.Max((float)x, (float)y);
    public static Half MinNumber(Half x, Half y) => (Half)Real<float>.MinNumber((float)x, (float)y);
    public static Half MaxNumber(Half x, Half y) => (Half)Real<float>.MaxNumber((float)x, (float)y);
    public static Half MinMagnitude(Half x, Half y) => (Half)Real<float>.MinMagnitude((float)x, (float)y);
    public static Half MaxMagnitude(Half x, Half y) => (Half)Real<float>.MaxMagnitude((float)x, (float)y);
    public static Half MinMagnitudeNumber(Half x, Half y) => (Half)Real<float>.MinMagnitudeNumber((float)x, (float)y);
    public static Half MaxMagnitudeNumber(Half x, Half y) => (Half)Real<float>.MaxMagnitudeNumber((float)x, (float)y);
    public static Half Pow(Half x, Half y) => (Half)Real<float>.Pow((float)x, (float)y);
    public static Half Hypot(Half x, Half y) => (Half)Real<float>.Hypot((float)x, (float)y);
    public static Half Log(Half x, Half y) => (Half)Real<float>.Log((float)x, (float)y);
    public static Half Ieee754Remainder(Half x, Half y) => (Half)Real<float>.Ieee754Remainder((float)x, (float)y);
    public static Half MinNative(Half x, Half y) => (Half)Number<float>.MinNative((float)x, (float)y);
    public static Half MaxNative(Half x, Half y) => (Half)Number<float>.MaxNative((float)x, (float)y);
    public static Half Atan2(Half y, Half x) => (Half)Real<float>.Atan2((float)y, (float)x);
    public static Half Atan2Pi(Half y, Half x) => (Half)Real<float>.Atan2Pi((float)y, (float)x);
    public static Half ScaleB(Half x, int n) => (Half)Real<float>.ScaleB((float)x, n);
    public static Half RootN(Half x, int n) => (Half)Real<float>.RootN((float)x, n);
    public static Half Round(Half x, int digits) => (Half)Real<float>.Round((float)x, digits);
    public static Half Round(Half x, MidpointRounding mode) => (Half)Real<float>.Round((float)x, mode);
    public static Half Round(Half x, int digits, MidpointRounding mode) =>
        (Half)Real<float>.Round((float)x, digits, mode);
    public static Half Clamp(Half x, Half min, Half max) => (Half)Real<float>.Clamp((float)x, (float)min, (float)max);
    public static Half ClampNative(Half x, Half min, Half max) =>
        (Half)Number<float>.ClampNative((float)x, (float)min, (float)max);
    public static Half FusedMultiplyAdd(Half x, Half y, Half z) =>
        (Half)Real<double>.FusedMultiplyAdd((double)x, (double)y, (double)z);
    public static Half MultiplyAddEstimate(Half x, Half y, Half z) =>
        (Half)Real<float>.MultiplyAddEstimate((float)x, (float)y, (float)z);
    public static Half Lerp(Half x, Half y, Half z) => (Half)Real<float>.Lerp((float)x, (float)y, (float)z);

    public bool Equals(Half other) => Number<float>.AreEqual((float)this, (float)other);
    public int CompareTo(Half other) => Number<float>.Compare((float)this, (float)other);
    public int GetHashCode() => IsNaN(this) || IsZero(this) ? Bits & 0x7C00 : Bits;
}
