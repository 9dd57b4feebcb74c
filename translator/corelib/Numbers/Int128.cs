namespace System;

public readonly struct Int128(ulong upper, ulong lower)
{
    readonly ulong _lower = lower;
    readonly ulong _upper = upper;

    public static Int128 MinValue => new(1UL << 63, 0);
    public static Int128 MaxValue => ~MinValue;
    public static Int128 NegativeOne => -1;
    public static Int128 Zero => default;
    public static Int128 One => 1u;

    public static Int128 operator +(Int128 a) => a;
    public static Int128 operator -(Int128 a) => default(Int128) - a;
    public static Int128 operator ++(Int128 a) => a + One;
    public static Int128 operator --(Int128 a) => a - One;
    public static Int128 operator checked -(Int128 a) => checked(default(Int128) - a);
    public static Int128 operator checked ++(Int128 a) => checked(a + One);
    public static Int128 operator checked --(Int128 a) => checked(a - One);
    public static Int128 operator /(Int128 a, Int128 b) => DivRem(a, b).Quotient;
    public static Int128 operator checked /(Int128 a, Int128 b) => a / b;
    public static Int128 operator %(Int128 a, Int128 b) => DivRem(a, b).Remainder;
    public static Int128 operator ~(Int128 a) => new(~a._upper, ~a._lower);
    public static Int128 operator &(Int128 a, Int128 b) => new(a._upper & b._upper, a._lower & b._lower);
    public static Int128 operator |(Int128 a, Int128 b) => new(a._upper | b._upper, a._lower | b._lower);
    public static Int128 operator ^(Int128 a, Int128 b) => new(a._upper ^ b._upper, a._lower ^ b._lower);
    public static bool operator ==(Int128 a, Int128 b) => a._upper == b._upper & a._lower == b._lower;
    public static bool operator !=(Int128 a, Int128 b) => !(a == b);
    public static bool operator >(Int128 a, Int128 b) => b < a;
    public static bool operator <=(Int128 a, Int128 b) => !(b < a);
    public static bool operator >=(Int128 a, Int128 b) => !(a < b);

    public static Int128 Min(Int128 a, Int128 b) => a < b ? a : b;
    public static Int128 Max(Int128 a, Int128 b) => a < b ? b : a;
    public static bool IsEvenInteger(Int128 a) => (a._lower & 1) == 0;
    public static bool IsOddInteger(Int128 a) => (a._lower & 1) != 0;
    public bool Equals(Int128 other) => this == other;
    public int CompareTo(Int128 other) => this < other ? -1 : this > other ? 1 : 0;

    public static implicit operator Int128(byte x) => new(0, x);
    public static implicit operator Int128(sbyte x) => new((ulong)((long)x >> 63), (ulong)x);
    public static implicit operator Int128(short x) => new((ulong)((long)x >> 63), (ulong)x);
    public static implicit operator Int128(ushort x) => new(0, x);
    public static implicit operator Int128(char x) => new(0, x);
    public static implicit operator Int128(int x) => new((ulong)((long)x >> 63), (ulong)x);
    public static implicit operator Int128(uint x) => new(0, x);
    public static implicit operator Int128(long x) => new((ulong)((long)x >> 63), (ulong)x);
    public static implicit operator Int128(ulong x) => new(0, x);

    public static explicit operator byte(Int128 x) => (byte)x._lower;
    public static explicit operator checked byte(Int128 x) => checked((byte)x.Narrowed);
    public static explicit operator sbyte(Int128 x) => (sbyte)x._lower;
    public static explicit operator checked sbyte(Int128 x) => checked((sbyte)x.Narrowed);
    public static explicit operator short(Int128 x) => (short)x._lower;
    public static explicit operator checked short(Int128 x) => checked((short)x.Narrowed);
    public static explicit operator ushort(Int128 x) => (ushort)x._lower;
    public static explicit operator checked ushort(Int128 x) => checked((ushort)x.Narrowed);
    public static explicit operator char(Int128 x) => (char)x._lower;
    public static explicit operator checked char(Int128 x) => checked((char)x.Narrowed);
    public static explicit operator int(Int128 x) => (int)x._lower;
    public static explicit operator checked int(Int128 x) => checked((int)x.Narrowed);
    public static explicit operator uint(Int128 x) => (uint)x._lower;
    public static explicit operator checked uint(Int128 x) => checked((uint)x.Narrowed);
    public static explicit operator long(Int128 x) => (long)x._lower;
    public static explicit operator checked long(Int128 x) => checked((long)x.Narrowed);
    public static explicit operator ulong(Int128 x) => (ulong)x._lower;
    public static explicit operator checked ulong(Int128 x) => checked((ulong)(UInt128)x);

    public static explicit operator UInt128(Int128 x) => new(x._upper, x._lower);
    public static explicit operator checked UInt128(Int128 x) => UInt128.Unless(IsNegative(x), x.Bits);
    public static explicit operator float(Int128 x) => (float)(double)x;
    public static explicit operator double(Int128 x) => IsNegative(x) ? -(double)x.Size : (double)x.Size;

    public static bool operator <(Int128 a, Int128 b) => (a ^ MinValue).Bits < (b ^ MinValue).Bits;
    public static Int128 operator +(Int128 a, Int128 b) => (Int128)(a.Bits + b.Bits);
    public static Int128 operator -(Int128 a, Int128 b) => (Int128)(a.Bits - b.Bits);
    public static Int128 operator *(Int128 a, Int128 b) => (Int128)(a.Bits * b.Bits);
    public static Int128 operator <<(Int128 a, int count) => (Int128)(a.Bits << count);
    public static Int128 operator >>>(Int128 a, int count) => (Int128)(a.Bits >> count);
    public static Int128 operator >>(Int128 a, int count) => IsNegative(a) ? ~(~a >>> count) : a >>> count;
    public static Int128 operator checked +(Int128 a, Int128 b) => Unless(IsNegative(~(a ^ b) & (a ^ (a + b))), a + b);
    public static Int128 operator checked -(Int128 a, Int128 b) => Unless(IsNegative((a ^ b) & (a ^ (a - b))), a - b);
    public static Int128 operator checked *(Int128 a, Int128 b) => Signed(IsNegative(a ^ b), checked(a.Size * b.Size));

    public static bool IsNegative(Int128 a) => (long)a._upper < 0;
    public static bool IsPositive(Int128 a) => !IsNegative(a);
    public static Int128 Abs(Int128 a) => Signed(false, a.Size);
    public static int Sign(Int128 a) => a.CompareTo(Zero);

    public static (Int128 Quotient, Int128 Remainder) DivRem(Int128 a, Int128 b)
    {
        (UInt128 quotient, UInt128 remainder) = UInt128.DivRem(a.Size, b.Size);
        return (Signed(IsNegative(a ^ b), quotient), Signed(IsNegative(a), remainder));
    }

    static Int128 Unless(bool overflows, Int128 result) => (Int128)UInt128.Unless(overflows, result.Bits);

    static Int128 Signed(bool isNegative, UInt128 size) =>
        Unless(size > (isNegative ? MinValue : MaxValue).Bits, isNegative ? -(Int128)size : (Int128)size);

    UInt128 Bits => (UInt128)this;
    UInt128 Size => (IsNegative(this) ? -this : this).Bits;
    long Narrowed => (long)Unless(this != (long)_lower, this)._lower;
}
