using System.Numerics;
using Cilica.Intrinsics;

namespace System;

public readonly struct UInt128(ulong upper, ulong lower)
{
    internal readonly ulong _lower = lower;
    internal readonly ulong _upper = upper;

    public static UInt128 MinValue => default;
    public static UInt128 MaxValue => ~Zero;
    public static UInt128 Zero => default;
    public static UInt128 One => 1u;

    public static UInt128 operator +(UInt128 a) => a;
    public static UInt128 operator -(UInt128 a) => default(UInt128) - a;
    public static UInt128 operator ++(UInt128 a) => a + One;
    public static UInt128 operator --(UInt128 a) => a - One;
    public static UInt128 operator checked -(UInt128 a) => checked(default(UInt128) - a);
    public static UInt128 operator checked ++(UInt128 a) => checked(a + One);
    public static UInt128 operator checked --(UInt128 a) => checked(a - One);
    public static UInt128 operator /(UInt128 a, UInt128 b) => DivRem(a, b).Quotient;
    public static UInt128 operator checked /(UInt128 a, UInt128 b) => a / b;
    public static UInt128 operator %(UInt128 a, UInt128 b) => DivRem(a, b).Remainder;
    public static UInt128 operator ~(UInt128 a) => new(~a._upper, ~a._lower);
    public static UInt128 operator &(UInt128 a, UInt128 b) => new(a._upper & b._upper, a._lower & b._lower);
    public static UInt128 operator |(UInt128 a, UInt128 b) => new(a._upper | b._upper, a._lower | b._lower);
    public static UInt128 operator ^(UInt128 a, UInt128 b) => new(a._upper ^ b._upper, a._lower ^ b._lower);
    public static bool operator ==(UInt128 a, UInt128 b) => a._upper == b._upper & a._lower == b._lower;
    public static bool operator !=(UInt128 a, UInt128 b) => !(a == b);
    public static bool operator >(UInt128 a, UInt128 b) => b < a;
    public static bool operator <=(UInt128 a, UInt128 b) => !(b < a);
    public static bool operator >=(UInt128 a, UInt128 b) => !(a < b);

    public static UInt128 Min(UInt128 a, UInt128 b) => a < b ? a : b;
    public static UInt128 Max(UInt128 a, UInt128 b) => a < b ? b : a;
    public static bool IsEvenInteger(UInt128 a) => (a._lower & 1) == 0;
    public static bool IsOddInteger(UInt128 a) => (a._lower & 1) != 0;
    public bool Equals(UInt128 other) => this == other;
    public int CompareTo(UInt128 other) => this < other ? -1 : this > other ? 1 : 0;

    public static implicit operator UInt128(byte x) => new(0, x);
    public static explicit operator UInt128(sbyte x) => (UInt128)(Int128)x;
    public static explicit operator checked UInt128(sbyte x) => checked((ulong)x);
    public static explicit operator UInt128(short x) => (UInt128)(Int128)x;
    public static explicit operator checked UInt128(short x) => checked((ulong)x);
    public static implicit operator UInt128(ushort x) => new(0, x);
    public static implicit operator UInt128(char x) => new(0, x);
    public static explicit operator UInt128(int x) => (UInt128)(Int128)x;
    public static explicit operator checked UInt128(int x) => checked((ulong)x);
    public static implicit operator UInt128(uint x) => new(0, x);
    public static explicit operator UInt128(long x) => (UInt128)(Int128)x;
    public static explicit operator checked UInt128(long x) => checked((ulong)x);
    public static implicit operator UInt128(ulong x) => new(0, x);

    public static explicit operator byte(UInt128 x) => (byte)x._lower;
    public static explicit operator checked byte(UInt128 x) => checked((byte)x.Narrowed);
    public static explicit operator sbyte(UInt128 x) => (sbyte)x._lower;
    public static explicit operator checked sbyte(UInt128 x) => checked((sbyte)x.Narrowed);
    public static explicit operator short(UInt128 x) => (short)x._lower;
    public static explicit operator checked short(UInt128 x) => checked((short)x.Narrowed);
    public static explicit operator ushort(UInt128 x) => (ushort)x._lower;
    public static explicit operator checked ushort(UInt128 x) => checked((ushort)x.Narrowed);
    public static explicit operator char(UInt128 x) => (char)x._lower;
    public static explicit operator checked char(UInt128 x) => checked((char)x.Narrowed);
    public static explicit operator int(UInt128 x) => (int)x._lower;
    public static explicit operator checked int(UInt128 x) => checked((int)x.Narrowed);
    public static explicit operator uint(UInt128 x) => (uint)x._lower;
    public static explicit operator checked uint(UInt128 x) => checked((uint)x.Narrowed);
    public static explicit operator long(UInt128 x) => (long)x._lower;
    public static explicit operator checked long(UInt128 x) => checked((long)x.Narrowed);
    public static explicit operator ulong(UInt128 x) => (ulong)x._lower;
    public static explicit operator checked ulong(UInt128 x) => checked((ulong)x.Narrowed);

    public static explicit operator Int128(UInt128 x) => new(x._upper, x._lower);
    public static explicit operator checked Int128(UInt128 x) => new((ulong)checked((long)x._upper), x._lower);
    public static explicit operator float(UInt128 x) => (float)(double)x;

    public static explicit operator double(UInt128 x)
    {
        // The bits that are shifted out survive as one, so the result is rounded once.
        int shift = 64 - BitOperations.LeadingZeroCount(x._upper);
        UInt128 top = x >> shift;
        return Math.ScaleB(top._lower | (top << shift == x ? 0UL : 1), shift);
    }

    public static bool operator <(UInt128 a, UInt128 b) =>
        a._upper < b._upper | (a._upper == b._upper & a._lower < b._lower);

    public static UInt128 operator +(UInt128 a, UInt128 b) =>
        new(a._upper + b._upper + (a._lower + b._lower < a._lower ? 1UL : 0), a._lower + b._lower);

    public static UInt128 operator -(UInt128 a, UInt128 b) =>
        new(a._upper - b._upper - (a._lower < b._lower ? 1UL : 0), a._lower - b._lower);

    public static UInt128 operator *(UInt128 a, UInt128 b) =>
        new(Machine.MultiplyHigh(a._lower, b._lower) + a._upper * b._lower + a._lower * b._upper, a._lower * b._lower);

    public static UInt128 operator checked +(UInt128 a, UInt128 b) => Unless(a + b < a, a + b);
    public static UInt128 operator checked -(UInt128 a, UInt128 b) => Unless(a < b, a - b);

    public static UInt128 operator checked *(UInt128 a, UInt128 b)
    {
        ulong crossed = checked(a._upper * b._lower + a._lower * b._upper);
        ulong high = checked(Machine.MultiplyHigh(a._lower, b._lower) + crossed);
        return Unless(a._upper != 0 & b._upper != 0, new(high, a._lower * b._lower));
    }

    // A word's shift count is masked, so the bits that cross over move in two steps.
    public static UInt128 operator <<(UInt128 a, int count) => (count & 64) != 0
        ? new(a._lower << count, 0)
        : new(a._upper << count | a._lower >> 1 >> ~count, a._lower << count);

    public static UInt128 operator >>(UInt128 a, int count) => (count & 64) != 0
        ? new(0, a._upper >> count)
        : new(a._upper >> count, a._lower >> count | a._upper << 1 << ~count);

    public static UInt128 operator >>>(UInt128 a, int count) => a >> count;

    public static UInt128 RotateLeft(UInt128 a, int count) => a << count | a >> -count;
    public static UInt128 RotateRight(UInt128 a, int count) => RotateLeft(a, -count);
    public static UInt128 PopCount(UInt128 a) => (uint)(BitOperations.PopCount(a._upper) + BitOperations.PopCount(a._lower));
    public static UInt128 TrailingZeroCount(UInt128 a) => PopCount(~a & (a - One));

    public static UInt128 LeadingZeroCount(UInt128 a) => (uint)(a._upper != 0
        ? BitOperations.LeadingZeroCount(a._upper)
        : 64 + BitOperations.LeadingZeroCount(a._lower));

    public static (UInt128 Quotient, UInt128 Remainder) DivRem(UInt128 a, UInt128 b)
    {
        if (b == Zero)
            Machine.Fault(FaultKind.DivideByZero, null);
        if ((a._upper | b._upper) == 0)
            return (a._lower / b._lower, a._lower % b._lower);
        UInt128 quotient = default;
        for (int bit = (int)LeadingZeroCount(b) - (int)LeadingZeroCount(a); bit >= 0; bit--)
        {
            bool fits = a >= b << bit;
            quotient = quotient << 1 | (fits ? One : Zero);
            a -= fits ? b << bit : Zero;
        }
        return (quotient, a);
    }

    internal static UInt128 Unless(bool overflows, UInt128 result)
    {
        if (overflows)
            Machine.Fault(FaultKind.Overflow, null);
        return result;
    }

    ulong Narrowed => Unless(_upper != 0, this)._lower;
}
