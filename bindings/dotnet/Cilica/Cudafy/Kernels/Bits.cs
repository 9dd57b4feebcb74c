namespace Cudafy.IntegerIntrinsics;

/// <summary>For the host, where .NET Framework has no BitOperations. Kernels use the device's instructions.</summary>
internal static class Bits
{
    public static int Count(ulong x)
    {
        int count = 0;
        for (; x != 0; x &= x - 1)
            count++;
        return count;
    }

    public static int LeadingZeros(uint x) => LeadingZeros((ulong)x) - 32;

    public static int LeadingZeros(ulong x)
    {
        int zeros = 64;
        for (; x != 0; x >>= 1)
            zeros--;
        return zeros;
    }

    public static ulong MultiplyHigh(ulong x, ulong y)
    {
        ulong xLow = (uint)x, xHigh = x >> 32, yLow = (uint)y, yHigh = y >> 32;
        ulong middle = xHigh * yLow + (xLow * yLow >> 32);
        return xHigh * yHigh + (middle >> 32) + ((xLow * yHigh + (uint)middle) >> 32);
    }
}
