using System.Runtime.CompilerServices;
using Cilica.Intrinsics;

namespace System;

public static partial class BitConverter
{
    public static float ToSingle(ReadOnlySpan<byte> bytes) => Read<float>(bytes);
    public static float ToSingle(byte[] bytes, int start) => ToSingle(new ReadOnlySpan<byte>(bytes).Slice(start));
    public static byte[] GetBytes(float value) => Bytes(value);
    public static bool TryWriteBytes(Span<byte> bytes, float value) => TryWrite(bytes, value);

    public static double ToDouble(ReadOnlySpan<byte> bytes) => Read<double>(bytes);
    public static double ToDouble(byte[] bytes, int start) => ToDouble(new ReadOnlySpan<byte>(bytes).Slice(start));
    public static byte[] GetBytes(double value) => Bytes(value);
    public static bool TryWriteBytes(Span<byte> bytes, double value) => TryWrite(bytes, value);

    public static Half ToHalf(ReadOnlySpan<byte> bytes) => Read<Half>(bytes);
    public static Half ToHalf(byte[] bytes, int start) => ToHalf(new ReadOnlySpan<byte>(bytes).Slice(start));
    public static byte[] GetBytes(Half value) => Bytes(value);
    public static bool TryWriteBytes(Span<byte> bytes, Half value) => TryWrite(bytes, value);

    public static short ToInt16(ReadOnlySpan<byte> bytes) => Read<short>(bytes);
    public static short ToInt16(byte[] bytes, int start) => ToInt16(new ReadOnlySpan<byte>(bytes).Slice(start));
    public static byte[] GetBytes(short value) => Bytes(value);
    public static bool TryWriteBytes(Span<byte> bytes, short value) => TryWrite(bytes, value);

    public static ushort ToUInt16(ReadOnlySpan<byte> bytes) => Read<ushort>(bytes);
    public static ushort ToUInt16(byte[] bytes, int start) => ToUInt16(new ReadOnlySpan<byte>(bytes).Slice(start));
    public static byte[] GetBytes(ushort value) => Bytes(value);
    public static bool TryWriteBytes(Span<byte> bytes, ushort value) => TryWrite(bytes, value);

    public static int ToInt32(ReadOnlySpan<byte> bytes) => Read<int>(bytes);
    public static int ToInt32(byte[] bytes, int start) => ToInt32(new ReadOnlySpan<byte>(bytes).Slice(start));
    public static byte[] GetBytes(int value) => Bytes(value);
    public static bool TryWriteBytes(Span<byte> bytes, int value) => TryWrite(bytes, value);

    public static uint ToUInt32(ReadOnlySpan<byte> bytes) => Read<uint>(bytes);
    public static uint ToUInt32(byte[] bytes, int start) => ToUInt32(new ReadOnlySpan<byte>(bytes).Slice(start));
    public static byte[] GetBytes(uint value) => Bytes(value);
    public static bool TryWriteBytes(Span<byte> bytes, uint value) => TryWrite(bytes, value);

    public static long ToInt64(ReadOnlySpan<byte> bytes) => Read<long>(bytes);
    public static long ToInt64(byte[] bytes, int start) => ToInt64(new ReadOnlySpan<byte>(bytes).Slice(start));
    public static byte[] GetBytes(long value) => Bytes(value);
    public static bool TryWriteBytes(Span<byte> bytes, long value) => TryWrite(bytes, value);

    public static ulong ToUInt64(ReadOnlySpan<byte> bytes) => Read<ulong>(bytes);
    public static ulong ToUInt64(byte[] bytes, int start) => ToUInt64(new ReadOnlySpan<byte>(bytes).Slice(start));
    public static byte[] GetBytes(ulong value) => Bytes(value);
    public static bool TryWriteBytes(Span<byte> bytes, ulong value) => TryWrite(bytes, value);

    public static char ToChar(ReadOnlySpan<byte> bytes) => Read<char>(bytes);
    public static char ToChar(byte[] bytes, int start) => ToChar(new ReadOnlySpan<byte>(bytes).Slice(start));
    public static byte[] GetBytes(char value) => Bytes(value);
    public static bool TryWriteBytes(Span<byte> bytes, char value) => TryWrite(bytes, value);

    public static bool ToBoolean(ReadOnlySpan<byte> bytes) => bytes[0] != 0;
    public static bool ToBoolean(byte[] bytes, int start) => ToBoolean(new ReadOnlySpan<byte>(bytes).Slice(start));
    public static byte[] GetBytes(bool value) => Bytes(value);
    public static bool TryWriteBytes(Span<byte> bytes, bool value) => TryWrite(bytes, value);

    static T Read<T>(ReadOnlySpan<byte> bytes)
    {
        Machine.CheckIndex(TypeInfo.Size<T>() - 1, bytes.Length);
        return Unsafe.ReadUnaligned<T>(in bytes[0]);
    }

    static bool TryWrite<T>(Span<byte> bytes, T value)
    {
        if (bytes.Length < TypeInfo.Size<T>())
            return false;
        Unsafe.WriteUnaligned(ref bytes[0], value);
        return true;
    }

    static byte[] Bytes<T>(T value)
    {
        var bytes = new byte[TypeInfo.Size<T>()];
        TryWrite(new Span<byte>(bytes), value);
        return bytes;
    }
}
