// What F# does not inline.
using System;
using Cilica.Corelib;
using Cilica.Intrinsics;

namespace Microsoft.FSharp.Core;

public static class Operators
{
    public static double NaN => Real<double>.NaN;
    public static double Infinity => Real<double>.PositiveInfinity;
    public static float NaNSingle => Real<float>.NaN;
    public static float InfinitySingle => Real<float>.PositiveInfinity;

    // Its result is only ever thrown, and the message is known only here.
    public static Exception FailWith(string message) => throw new Exception(message);

    public static class OperatorIntrinsics
    {
        public static sbyte PowSByte(sbyte x, int n) => Power(x, n);
        public static byte PowByte(byte x, int n) => Power(x, n);
        public static short PowInt16(short x, int n) => Power(x, n);
        public static ushort PowUInt16(ushort x, int n) => Power(x, n);
        public static int PowInt32(int x, int n) => Power(x, n);
        public static uint PowUInt32(uint x, int n) => Power(x, n);
        public static long PowInt64(long x, int n) => Power(x, n);
        public static ulong PowUInt64(ulong x, int n) => Power(x, n);
        public static float PowSingle(float x, int n) => Power(x, n);
        public static double PowDouble(double x, int n) => Power(x, n);
        public static nint PowIntPtr(nint x, int n) => Power(x, n);
        public static nuint PowUIntPtr(nuint x, int n) => Power(x, n);

        /// <summary>A for loop calls this to report a step of zero.</summary>
        public static System.Collections.Generic.IEnumerable<int> RangeInt32(int first, int step, int last) =>
            throw new ArgumentException("The step of a range cannot be zero.");

        /// <summary>From the exponent's top bit down, which rounds, and overflows, as F# does.</summary>
        static T Power<T>(T x, int n)
        {
            // The caller takes the reciprocal for a negative exponent.
            n = n < 0 ? -n : n;
            T result = Number<T>.One;
            for (int bit = 31 - Llvm.Ctlz(n); bit >= 0; bit--)
            {
                result = Op.MultiplyChecked(result, result);
                if ((n >> bit & 1) != 0)
                    result = Op.MultiplyChecked(result, x);
            }
            return result;
        }
    }
}
