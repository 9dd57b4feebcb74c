using Cilica.Corelib;

namespace System;

public static class MathF
{
    public static float Abs(float x) => Real<float>.Abs(x);
    public static float Sqrt(float x) => Real<float>.Sqrt(x);
    public static float Cbrt(float x) => Real<float>.Cbrt(x);
    public static float Floor(float x) => Real<float>.Floor(x);
    public static float Ceiling(float x) => Real<float>.Ceiling(x);
    public static float Truncate(float x) => Real<float>.Truncate(x);
    public static float Round(float x) => Real<float>.Round(x);
    public static float BitIncrement(float x) => Real<float>.BitIncrement(x);
    public static float BitDecrement(float x) => Real<float>.BitDecrement(x);
    public static float ReciprocalEstimate(float x) => Real<float>.ReciprocalEstimate(x);
    public static float ReciprocalSqrtEstimate(float x) => Real<float>.ReciprocalSqrtEstimate(x);
    public static float Exp(float x) => Real<float>.Exp(x);
    public static float Log(float x) => Real<float>.Log(x);
    public static float Log2(float x) => Real<float>.Log2(x);
    public static float Log10(float x) => Real<float>.Log10(x);
    public static float Sin(float x) => Real<float>.Sin(x);
    public static float Cos(float x) => Real<float>.Cos(x);
    public static float Tan(float x) => Real<float>.Tan(x);
    public static float Asin(float x) => Real<float>.Asin(x);
    public static float Acos(float x) => Real<float>.Acos(x);
    public static float Atan(float x) => Real<float>.Atan(x);
    public static float Sinh(float x) => Real<float>.Sinh(x);
    public static float Cosh(float x) => Real<float>.Cosh(x);
    public static float Tanh(float x) => Real<float>.Tanh(x);
    public static float Asinh(float x) => Real<float>.Asinh(x);
    public static float Acosh(float x) => Real<float>.Acosh(x);
    public static float Atanh(float x) => Real<float>.Atanh(x);
    public static float Min(float x, float y) => Real<float>.Min(x, y);
    public static float Max(float x, float y) => Real<float>.Max(x, y);
    public static float MinMagnitude(float x, float y) => Real<float>.MinMagnitude(x, y);
    public static float MaxMagnitude(float x, float y) => Real<float>.MaxMagnitude(x, y);
    public static float CopySign(float x, float y) => Real<float>.CopySign(x, y);
    public static float Pow(float x, float y) => Real<float>.Pow(x, y);
    public static float Atan2(float y, float x) => Real<float>.Atan2(y, x);
    public static float Log(float x, float newBase) => Real<float>.Log(x, newBase);
    public static float IEEERemainder(float x, float y) => Real<float>.Ieee754Remainder(x, y);
    public static float FusedMultiplyAdd(float x, float y, float z) => Real<float>.FusedMultiplyAdd(x, y, z);
    public static float ScaleB(float x, int n) => Real<float>.ScaleB(x, n);
    public static int ILogB(float x) => Real<float>.ILogB(x);
    public static int Sign(float x) => Number<float>.Sign(x);
    public static (float, float) SinCos(float x) => Real<float>.SinCos(x);
    public static float Round(float x, int digits) => Real<float>.Round(x, digits);
    public static float Round(float x, MidpointRounding mode) => Real<float>.Round(x, mode);
    public static float Round(float x, int digits, MidpointRounding mode) => Real<float>.Round(x, digits, mode);
}
