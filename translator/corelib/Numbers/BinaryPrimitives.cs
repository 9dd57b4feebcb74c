using Cilica.Corelib;
using Cilica.Intrinsics;

namespace System.Buffers.Binary;

public static partial class BinaryPrimitives
{
    public static byte ReverseEndianness(byte x) => x;
    public static sbyte ReverseEndianness(sbyte x) => x;
    public static ushort ReverseEndianness(ushort x) => Integer<ushort>.RotateLeft(x, 8);
    public static short ReverseEndianness(short x) => Integer<short>.RotateLeft(x, 8);
    public static int ReverseEndianness(int x) => (int)ReverseEndianness((uint)x);
    public static long ReverseEndianness(long x) => (long)ReverseEndianness((ulong)x);
    public static nint ReverseEndianness(nint x) => (nint)ReverseEndianness((nuint)x);

    public static uint ReverseEndianness(uint x) =>
        Integer<uint>.RotateRight(x & 0x00FF00FF, 8) | Integer<uint>.RotateLeft(x & 0xFF00FF00, 8);

    public static ulong ReverseEndianness(ulong x) =>
        (ulong)ReverseEndianness((uint)x) << 32 | ReverseEndianness((uint)(x >> 32));

    public static nuint ReverseEndianness(nuint x) =>
        TypeInfo.Size<nuint>() == 8 ? (nuint)ReverseEndianness((ulong)x) : ReverseEndianness((uint)x);
}
