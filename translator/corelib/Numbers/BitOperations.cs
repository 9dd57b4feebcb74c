using Cilica.Corelib;
using Cilica.Intrinsics;

namespace System.Numerics;

public static class BitOperations
{
    public static int PopCount(uint x) => (int)Integer<uint>.PopCount(x);
    public static int LeadingZeroCount(uint x) => (int)Integer<uint>.LeadingZeroCount(x);
    public static int TrailingZeroCount(uint x) => (int)Integer<uint>.TrailingZeroCount(x);
    public static int Log2(uint x) => (int)Integer<uint>.Log2(x);
    public static uint RotateLeft(uint x, int count) => Integer<uint>.RotateLeft(x, count);
    public static uint RotateRight(uint x, int count) => Integer<uint>.RotateRight(x, count);
    public static bool IsPow2(uint x) => Integer<uint>.IsPow2(x);
    public static uint RoundUpToPowerOf2(uint x) => (uint)(1ul << 32 >> LeadingZeroCount(x - 1));

    public static int PopCount(ulong x) => (int)Integer<ulong>.PopCount(x);
    public static int LeadingZeroCount(ulong x) => (int)Integer<ulong>.LeadingZeroCount(x);
    public static int TrailingZeroCount(ulong x) => (int)Integer<ulong>.TrailingZeroCount(x);
    public static int Log2(ulong x) => (int)Integer<ulong>.Log2(x);
    public static ulong RotateLeft(ulong x, int count) => Integer<ulong>.RotateLeft(x, count);
    public static ulong RotateRight(ulong x, int count) => Integer<ulong>.RotateRight(x, count);
    public static bool IsPow2(ulong x) => Integer<ulong>.IsPow2(x);
    public static ulong RoundUpToPowerOf2(ulong x) => x == 1 ? 1 : 2ul << (63 - LeadingZeroCount(x - 1));

    public static int PopCount(nuint x) => (int)Integer<nuint>.PopCount(x);
    public static int LeadingZeroCount(nuint x) => (int)Integer<nuint>.LeadingZeroCount(x);
    public static int TrailingZeroCount(nuint x) => (int)Integer<nuint>.TrailingZeroCount(x);
    public static int Log2(nuint x) => (int)Integer<nuint>.Log2(x);
    public static nuint RotateLeft(nuint x, int count) => Integer<nuint>.RotateLeft(x, count);
    public static nuint RotateRight(nuint x, int count) => Integer<nuint>.RotateRight(x, count);
    public static bool IsPow2(nuint x) => Integer<nuint>.IsPow2(x);
    public static nuint RoundUpToPowerOf2(nuint x) =>
        TypeInfo.Size<nuint>() == 8 ? (nuint)RoundUpToPowerOf2((ulong)x) : RoundUpToPowerOf2((uint)x);

    public static int TrailingZeroCount(int x) => (int)Integer<int>.TrailingZeroCount(x);
    public static bool IsPow2(int x) => Integer<int>.IsPow2(x);
    public static int TrailingZeroCount(long x) => (int)Integer<long>.TrailingZeroCount(x);
    public static bool IsPow2(long x) => Integer<long>.IsPow2(x);
    public static int TrailingZeroCount(nint x) => (int)Integer<nint>.TrailingZeroCount(x);
    public static bool IsPow2(nint x) => Integer<nint>.IsPow2(x);

    public static uint Crc32C(uint crc, byte data) => Crc32C(crc, data, 8);
    public static uint Crc32C(uint crc, ushort data) => Crc32C(crc, data, 16);
    public static uint Crc32C(uint crc, uint data) => Crc32C(crc, data, 32);
    public static uint Crc32C(uint crc, ulong data) => Crc32C(Crc32C(crc, (uint)data), (uint)(data >> 32));

    static uint Crc32C(uint crc, uint data, int bits)
    {
        const uint Castagnoli = 0x82F63B78;
        crc ^= data;
        for (int i = 0; i < bits; i++)
            crc = crc >> 1 ^ (crc & 1) * Castagnoli;
        return crc;
    }
}
