using Cilica.Intrinsics;

namespace System;

public static partial class BitConverter
{
    public static bool IsLittleEndian => true;

    public static int SingleToInt32Bits(float value) => Machine.Bits<float, int>(value);
    public static float Int32BitsToSingle(int value) => Machine.Bits<int, float>(value);
    public static uint SingleToUInt32Bits(float value) => Machine.Bits<float, uint>(value);
    public static float UInt32BitsToSingle(uint value) => Machine.Bits<uint, float>(value);
    public static long DoubleToInt64Bits(double value) => Machine.Bits<double, long>(value);
    public static double Int64BitsToDouble(long value) => Machine.Bits<long, double>(value);
    public static ulong DoubleToUInt64Bits(double value) => Machine.Bits<double, ulong>(value);
    public static double UInt64BitsToDouble(ulong value) => Machine.Bits<ulong, double>(value);
    public static short HalfToInt16Bits(Half value) => (short)value.Bits;
    public static Half Int16BitsToHalf(short value) => new((ushort)value);
    public static ushort HalfToUInt16Bits(Half value) => value.Bits;
    public static Half UInt16BitsToHalf(ushort value) => new(value);
}
