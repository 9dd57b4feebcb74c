using Cilica.Corelib;
using Cilica.Intrinsics;

namespace System;

// In integer and float operations alone, since few devices have instructions for halves.
public readonly partial struct Half
{
    internal readonly ushort Bits;

    internal Half(ushort bits) => Bits = bits;

    public static explicit operator float(Half x)
    {
        int size = x.Bits & 0x7FFF;
        float normal = BitConverter.Int32BitsToSingle((size << 13) + (size >= 0x7C00 ? 0x70000000 : 0x38000000));
        float result = size < 0x400 ? size * (1f / (1 << 24)) : normal;
        return IsNegative(x) ? -result : result;
    }

    public static explicit operator Half(float x)
    {
        int bits = BitConverter.SingleToInt32Bits(x), size = bits & 0x7FFFFFFF;
        // Above 0.5, a float's last digit is a subnormal Half's, so the sum does the rounding.
        int subnormal = BitConverter.SingleToInt32Bits(MathF.Abs(x) + 0.5f) - 0x3F000000;
        int normal = Math.Min((size - 0x38000000 + 0xFFF + (size >> 13 & 1)) >> 13, 0x7C00);
        int result = size > 0x7F800000 ? 0x7E00 : size < 0x38800000 ? subnormal : normal;
        return new((ushort)(result | bits >> 16 & 0x8000));
    }

    public static explicit operator Half(double x)
    {
        // Cutting to a float whose last bit says "inexact" keeps two roundings from making a false tie.
        const long Dropped = (1L << 29) - 1;
        long bits = BitConverter.DoubleToInt64Bits(x);
        return (Half)(float)BitConverter.Int64BitsToDouble((bits | ((bits & Dropped) + Dropped)) & ~Dropped);
    }

    public static explicit operator double(Half x) => (float)x;
    public static implicit operator Half(sbyte x) => (Half)(float)x;
    public static explicit operator sbyte(Half x) => (sbyte)(float)x;
    public static explicit operator checked sbyte(Half x) => checked((sbyte)(float)x);
    public static implicit operator Half(byte x) => (Half)(float)x;
    public static explicit operator byte(Half x) => (byte)(float)x;
    public static explicit operator checked byte(Half x) => checked((byte)(float)x);
    public static explicit operator Half(char x) => (Half)(float)x;
    public static explicit operator char(Half x) => (char)(float)x;
    public static explicit operator checked char(Half x) => checked((char)(float)x);
    public static explicit operator Half(short x) => (Half)(float)x;
    public static explicit operator short(Half x) => (short)(float)x;
    public static explicit operator checked short(Half x) => checked((short)(float)x);
    public static explicit operator Half(ushort x) => (Half)(float)x;
    public static explicit operator ushort(Half x) => (ushort)(float)x;
    public static explicit operator checked ushort(Half x) => checked((ushort)(float)x);
    public static explicit operator Half(int x) => (Half)(float)x;
    public static explicit operator int(Half x) => (int)(float)x;
    public static explicit operator checked int(Half x) => checked((int)(float)x);
    public static explicit operator Half(uint x) => (Half)(float)x;
    public static explicit operator uint(Half x) => (uint)(float)x;
    public static explicit operator checked uint(Half x) => checked((uint)(float)x);
    public static explicit operator Half(long x) => (Half)(float)x;
    public static explicit operator long(Half x) => (long)(float)x;
    public static explicit operator checked long(Half x) => checked((long)(float)x);
    public static explicit operator Half(ulong x) => (Half)(float)x;
    public static explicit operator ulong(Half x) => (ulong)(float)x;
    public static explicit operator checked ulong(Half x) => checked((ulong)(float)x);
    public static explicit operator Half(nint x) => (Half)(float)x;
    public static explicit operator nint(Half x) => (nint)(float)x;
    public static explicit operator checked nint(Half x) => checked((nint)(float)x);
    public static explicit operator Half(nuint x) => (Half)(float)x;
    public static explicit operator nuint(Half x) => (nuint)(float)x;
    public static explicit operator checked nuint(Half x) => checked((nuint)(float)x);

    public static Half CreateChecked<T>(T x) => From(x);
    public static Half CreateSaturating<T>(T x) => From(x);
    public static Half CreateTruncating<T>(T x) => From(x);

    static Half From<T>(T x) =>
        TypeInfo.IsSame<T, double>() ? (Half)Op.Convert<T, double>(x) : (Half)Cast.Saturating<T, float>(x);
}
