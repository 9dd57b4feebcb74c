namespace Cudafy.IntegerIntrinsics;

/// <summary>Integer operations under their CUDA names.</summary>
public static class IntegerIntrinsicsFunctions
{
    /// <summary>The number of bits set.</summary>
    public static int popcount(this GThread thread, uint val) => Bits.Count(val);

    /// <summary>The number of bits set.</summary>
    public static int popcount(this GThread thread, int val) => Bits.Count((uint)val);

    /// <summary>The number of bits set.</summary>
    public static int popcountll(this GThread thread, ulong val) => Bits.Count(val);

    /// <summary>The number of bits set.</summary>
    public static int popcountll(this GThread thread, long val) => Bits.Count((ulong)val);

    /// <summary>The number of leading zeros, from 0 to 32.</summary>
    public static int clz(this GThread thread, uint val) => Bits.LeadingZeros(val);

    /// <summary>The number of leading zeros, from 0 to 32.</summary>
    public static int clz(this GThread thread, int val) => Bits.LeadingZeros((uint)val);

    /// <summary>The number of leading zeros, from 0 to 64.</summary>
    public static int clzll(this GThread thread, ulong val) => Bits.LeadingZeros(val);

    /// <summary>The number of leading zeros, from 0 to 64.</summary>
    public static int clzll(this GThread thread, long val) => Bits.LeadingZeros((ulong)val);

    /// <summary>The low 32 bits of the product of the low 24 bits of each.</summary>
    public static int mul24(this GThread thread, int x, int y) => (x << 8 >> 8) * (y << 8 >> 8);

    /// <summary>The low 32 bits of the product of the low 24 bits of each.</summary>
    public static uint umul24(this GThread thread, uint x, uint y) => (x & 0xFFFFFF) * (y & 0xFFFFFF);

    /// <summary>The high half of the product.</summary>
    public static int mulhi(this GThread thread, int x, int y) => (int)((long)x * y >> 32);

    /// <summary>The high half of the product.</summary>
    public static uint umulhi(this GThread thread, uint x, uint y) => (uint)((ulong)x * y >> 32);

    /// <summary>The high half of the product.</summary>
    public static long mul64hi(this GThread thread, long x, long y) =>
        (long)Bits.MultiplyHigh((ulong)x, (ulong)y) - (x >> 63 & y) - (y >> 63 & x);

    /// <summary>The high half of the product.</summary>
    public static ulong umul64hi(this GThread thread, ulong x, ulong y) => Bits.MultiplyHigh(x, y);
}
