using Cilica.Corelib;
using Cilica.Intrinsics;

namespace System;

public enum MidpointRounding
{
    ToEven,
    AwayFromZero,
    ToZero,
    ToNegativeInfinity,
    ToPositiveInfinity,
}

public static partial class Math
{
    public const double PI = 3.141592653589793;
    public const double E = 2.718281828459045;

    public static double Abs(double x) => Real<double>.Abs(x);
    public static double Sqrt(double x) => Real<double>.Sqrt(x);
    public static double Cbrt(double x) => Real<double>.Cbrt(x);
    public static double Floor(double x) => Real<double>.Floor(x);
    public static double Ceiling(double x) => Real<double>.Ceiling(x);
    public static double Truncate(double x) => Real<double>.Truncate(x);
    public static double Round(double x) => Real<double>.Round(x);
    public static double BitIncrement(double x) => Real<double>.BitIncrement(x);
    public static double BitDecrement(double x) => Real<double>.BitDecrement(x);
    public static double ReciprocalEstimate(double x) => Real<double>.ReciprocalEstimate(x);
    public static double ReciprocalSqrtEstimate(double x) => Real<double>.ReciprocalSqrtEstimate(x);
    public static double Exp(double x) => Real<double>.Exp(x);
    public static double Log(double x) => Real<double>.Log(x);
    public static double Log2(double x) => Real<double>.Log2(x);
    public static double Log10(double x) => Real<double>.Log10(x);
    public static double Sin(double x) => Real<double>.Sin(x);
    public static double Cos(double x) => Real<double>.Cos(x);
    public static double Tan(double x) => Real<double>.Tan(x);
    public static double Asin(double x) => Real<double>.Asin(x);
    public static double Acos(double x) => Real<double>.Acos(x);
    public static double Atan(double x) => Real<double>.Atan(x);
    public static double Sinh(double x) => Real<double>.Sinh(x);
    public static double Cosh(double x) => Real<double>.Cosh(x);
    public static double Tanh(double x) => Real<double>.Tanh(x);
    public static double Asinh(double x) => Real<double>.Asinh(x);
    public static double Acosh(double x) => Real<double>.Acosh(x);
    public static double Atanh(double x) => Real<double>.Atanh(x);
    public static double Min(double x, double y) => Real<double>.Min(x, y);
    public static double Max(double x, double y) => Real<double>.Max(x, y);
    public static double MinMagnitude(double x, double y) => Real<double>.MinMagnitude(x, y);
    public static double MaxMagnitude(double x, double y) => Real<double>.MaxMagnitude(x, y);
    public static double CopySign(double x, double y) => Real<double>.CopySign(x, y);
    public static double Pow(double x, double y) => Real<double>.Pow(x, y);
    public static double Atan2(double y, double x) => Real<double>.Atan2(y, x);
    public static double Log(double x, double newBase) => Real<double>.Log(x, newBase);
    public static double IEEERemainder(double x, double y) => Real<double>.Ieee754Remainder(x, y);
    public static double FusedMultiplyAdd(double x, double y, double z) => Real<double>.FusedMultiplyAdd(x, y, z);
    public static double ScaleB(double x, int n) => Real<double>.ScaleB(x, n);
    public static int ILogB(double x) => Real<double>.ILogB(x);
    public static int Sign(double x) => Number<double>.Sign(x);
    public static (double, double) SinCos(double x) => Real<double>.SinCos(x);
    public static double Round(double x, int digits) => Real<double>.Round(x, digits);
    public static double Round(double x, MidpointRounding mode) => Real<double>.Round(x, mode);
    public static double Round(double x, int digits, MidpointRounding mode) => Real<double>.Round(x, digits, mode);
    public static double Clamp(double x, double min, double max) => Number<double>.Clamp(x, min, max);

    public static float Abs(float x) => Real<float>.Abs(x);
    public static float Min(float x, float y) => Real<float>.Min(x, y);
    public static float Max(float x, float y) => Real<float>.Max(x, y);
    public static int Sign(float x) => Number<float>.Sign(x);
    public static float Clamp(float x, float min, float max) => Number<float>.Clamp(x, min, max);

    public static sbyte Min(sbyte x, sbyte y) => Integer<sbyte>.Min(x, y);
    public static sbyte Max(sbyte x, sbyte y) => Integer<sbyte>.Max(x, y);
    public static sbyte Clamp(sbyte x, sbyte min, sbyte max) => Number<sbyte>.Clamp(x, min, max);
    public static (sbyte, sbyte) DivRem(sbyte x, sbyte y) => Integer<sbyte>.DivRem(x, y);
    public static sbyte Abs(sbyte x) => Integer<sbyte>.Abs(x);
    public static int Sign(sbyte x) => Number<sbyte>.Sign(x);

    public static short Min(short x, short y) => Integer<short>.Min(x, y);
    public static short Max(short x, short y) => Integer<short>.Max(x, y);
    public static short Clamp(short x, short min, short max) => Number<short>.Clamp(x, min, max);
    public static (short, short) DivRem(short x, short y) => Integer<short>.DivRem(x, y);
    public static short Abs(short x) => Integer<short>.Abs(x);
    public static int Sign(short x) => Number<short>.Sign(x);

    public static int Min(int x, int y) => Integer<int>.Min(x, y);
    public static int Max(int x, int y) => Integer<int>.Max(x, y);
    public static int Clamp(int x, int min, int max) => Number<int>.Clamp(x, min, max);
    public static (int, int) DivRem(int x, int y) => Integer<int>.DivRem(x, y);
    public static int Abs(int x) => Integer<int>.Abs(x);
    public static int Sign(int x) => Number<int>.Sign(x);

    public static long Min(long x, long y) => Integer<long>.Min(x, y);
    public static long Max(long x, long y) => Integer<long>.Max(x, y);
    public static long Clamp(long x, long min, long max) => Number<long>.Clamp(x, min, max);
    public static (long, long) DivRem(long x, long y) => Integer<long>.DivRem(x, y);
    public static long Abs(long x) => Integer<long>.Abs(x);
    public static int Sign(long x) => Number<long>.Sign(x);

    public static nint Min(nint x, nint y) => Integer<nint>.Min(x, y);
    public static nint Max(nint x, nint y) => Integer<nint>.Max(x, y);
    public static nint Clamp(nint x, nint min, nint max) => Number<nint>.Clamp(x, min, max);
    public static (nint, nint) DivRem(nint x, nint y) => Integer<nint>.DivRem(x, y);
    public static nint Abs(nint x) => Integer<nint>.Abs(x);
    public static int Sign(nint x) => Number<nint>.Sign(x);

    public static byte Min(byte x, byte y) => Integer<byte>.Min(x, y);
    public static byte Max(byte x, byte y) => Integer<byte>.Max(x, y);
    public static byte Clamp(byte x, byte min, byte max) => Number<byte>.Clamp(x, min, max);
    public static (byte, byte) DivRem(byte x, byte y) => Integer<byte>.DivRem(x, y);

    public static ushort Min(ushort x, ushort y) => Integer<ushort>.Min(x, y);
    public static ushort Max(ushort x, ushort y) => Integer<ushort>.Max(x, y);
    public static ushort Clamp(ushort x, ushort min, ushort max) => Number<ushort>.Clamp(x, min, max);
    public static (ushort, ushort) DivRem(ushort x, ushort y) => Integer<ushort>.DivRem(x, y);

    public static uint Min(uint x, uint y) => Integer<uint>.Min(x, y);
    public static uint Max(uint x, uint y) => Integer<uint>.Max(x, y);
    public static uint Clamp(uint x, uint min, uint max) => Number<uint>.Clamp(x, min, max);
    public static (uint, uint) DivRem(uint x, uint y) => Integer<uint>.DivRem(x, y);

    public static ulong Min(ulong x, ulong y) => Integer<ulong>.Min(x, y);
    public static ulong Max(ulong x, ulong y) => Integer<ulong>.Max(x, y);
    public static ulong Clamp(ulong x, ulong min, ulong max) => Number<ulong>.Clamp(x, min, max);
    public static (ulong, ulong) DivRem(ulong x, ulong y) => Integer<ulong>.DivRem(x, y);

    public static nuint Min(nuint x, nuint y) => Integer<nuint>.Min(x, y);
    public static nuint Max(nuint x, nuint y) => Integer<nuint>.Max(x, y);
    public static nuint Clamp(nuint x, nuint min, nuint max) => Number<nuint>.Clamp(x, min, max);
    public static (nuint, nuint) DivRem(nuint x, nuint y) => Integer<nuint>.DivRem(x, y);

    public static int DivRem(int x, int y, out int remainder) => Integer<int>.DivRem(x, y, out remainder);
    public static long DivRem(long x, long y, out long remainder) => Integer<long>.DivRem(x, y, out remainder);
    public static long BigMul(int x, int y) => (long)x * y;
    public static ulong BigMul(uint x, uint y) => (ulong)x * y;
    public static Int128 BigMul(long x, long y) => (Int128)x * y;
    public static UInt128 BigMul(ulong x, ulong y) => (UInt128)x * y;

    public static ulong BigMul(ulong x, ulong y, out ulong low)
    {
        low = x * y;
        return Machine.MultiplyHigh(x, y);
    }

    public static long BigMul(long x, long y, out long low)
    {
        low = x * y;
        return (long)Machine.MultiplyHigh((ulong)x, (ulong)y) - (x >> 63 & y) - (y >> 63 & x);
    }
}
