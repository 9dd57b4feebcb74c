using Cilica.Intrinsics;

namespace System;

public static class BitConverter
{
    public static long DoubleToInt64Bits(double value) => Machine.Bits<double, long>(value);
    public static int SingleToInt32Bits(float value) => Machine.Bits<float, int>(value);
}
