using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using Cilica.Intrinsics;

namespace System.Buffers.Binary;

/// <summary>Every device is little-endian.</summary>
public static partial class BinaryPrimitives
{
    public static short ReadInt16LittleEndian(ReadOnlySpan<byte> bytes) => MemoryMarshal.Read<short>(bytes);
    public static short ReadInt16BigEndian(ReadOnlySpan<byte> bytes) => Swap(MemoryMarshal.Read<short>(bytes));
    public static void WriteInt16LittleEndian(Span<byte> bytes, short x) => MemoryMarshal.Write(bytes, x);
    public static void WriteInt16BigEndian(Span<byte> bytes, short x) => MemoryMarshal.Write(bytes, Swap(x));

    public static ushort ReadUInt16LittleEndian(ReadOnlySpan<byte> bytes) => MemoryMarshal.Read<ushort>(bytes);
    public static ushort ReadUInt16BigEndian(ReadOnlySpan<byte> bytes) => Swap(MemoryMarshal.Read<ushort>(bytes));
    public static void WriteUInt16LittleEndian(Span<byte> bytes, ushort x) => MemoryMarshal.Write(bytes, x);
    public static void WriteUInt16BigEndian(Span<byte> bytes, ushort x) => MemoryMarshal.Write(bytes, Swap(x));

    public static int ReadInt32LittleEndian(ReadOnlySpan<byte> bytes) => MemoryMarshal.Read<int>(bytes);
    public static int ReadInt32BigEndian(ReadOnlySpan<byte> bytes) => Swap(MemoryMarshal.Read<int>(bytes));
    public static void WriteInt32LittleEndian(Span<byte> bytes, int x) => MemoryMarshal.Write(bytes, x);
    public static void WriteInt32BigEndian(Span<byte> bytes, int x) => MemoryMarshal.Write(bytes, Swap(x));

    public static uint ReadUInt32LittleEndian(ReadOnlySpan<byte> bytes) => MemoryMarshal.Read<uint>(bytes);
    public static uint ReadUInt32BigEndian(ReadOnlySpan<byte> bytes) => Swap(MemoryMarshal.Read<uint>(bytes));
    public static void WriteUInt32LittleEndian(Span<byte> bytes, uint x) => MemoryMarshal.Write(bytes, x);
    public static void WriteUInt32BigEndian(Span<byte> bytes, uint x) => MemoryMarshal.Write(bytes, Swap(x));

    public static long ReadInt64LittleEndian(ReadOnlySpan<byte> bytes) => MemoryMarshal.Read<long>(bytes);
    public static long ReadInt64BigEndian(ReadOnlySpan<byte> bytes) => Swap(MemoryMarshal.Read<long>(bytes));
    public static void WriteInt64LittleEndian(Span<byte> bytes, long x) => MemoryMarshal.Write(bytes, x);
    public static void WriteInt64BigEndian(Span<byte> bytes, long x) => MemoryMarshal.Write(bytes, Swap(x));

    public static ulong ReadUInt64LittleEndian(ReadOnlySpan<byte> bytes) => MemoryMarshal.Read<ulong>(bytes);
    public static ulong ReadUInt64BigEndian(ReadOnlySpan<byte> bytes) => Swap(MemoryMarshal.Read<ulong>(bytes));
    public static void WriteUInt64LittleEndian(Span<byte> bytes, ulong x) => MemoryMarshal.Write(bytes, x);
    public static void WriteUInt64BigEndian(Span<byte> bytes, ulong x) => MemoryMarshal.Write(bytes, Swap(x));

    public static Half ReadHalfLittleEndian(ReadOnlySpan<byte> bytes) => MemoryMarshal.Read<Half>(bytes);
    public static Half ReadHalfBigEndian(ReadOnlySpan<byte> bytes) => Swap(MemoryMarshal.Read<Half>(bytes));
    public static void WriteHalfLittleEndian(Span<byte> bytes, Half x) => MemoryMarshal.Write(bytes, x);
    public static void WriteHalfBigEndian(Span<byte> bytes, Half x) => MemoryMarshal.Write(bytes, Swap(x));

    public static float ReadSingleLittleEndian(ReadOnlySpan<byte> bytes) => MemoryMarshal.Read<float>(bytes);
    public static float ReadSingleBigEndian(ReadOnlySpan<byte> bytes) => Swap(MemoryMarshal.Read<float>(bytes));
    public static void WriteSingleLittleEndian(Span<byte> bytes, float x) => MemoryMarshal.Write(bytes, x);
    public static void WriteSingleBigEndian(Span<byte> bytes, float x) => MemoryMarshal.Write(bytes, Swap(x));

    public static double ReadDoubleLittleEndian(ReadOnlySpan<byte> bytes) => MemoryMarshal.Read<double>(bytes);
    public static double ReadDoubleBigEndian(ReadOnlySpan<byte> bytes) => Swap(MemoryMarshal.Read<double>(bytes));
    public static void WriteDoubleLittleEndian(Span<byte> bytes, double x) => MemoryMarshal.Write(bytes, x);
    public static void WriteDoubleBigEndian(Span<byte> bytes, double x) => MemoryMarshal.Write(bytes, Swap(x));

    static T Swap<T>(T x)
    {
        if (TypeInfo.Size<T>() == 2)
            return Unsafe.BitCast<ushort, T>(ReverseEndianness(Unsafe.BitCast<T, ushort>(x)));
        if (TypeInfo.Size<T>() == 4)
            return Unsafe.BitCast<uint, T>(ReverseEndianness(Unsafe.BitCast<T, uint>(x)));
        return Unsafe.BitCast<ulong, T>(ReverseEndianness(Unsafe.BitCast<T, ulong>(x)));
    }
}
