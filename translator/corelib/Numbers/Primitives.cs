// A member that one of these lacks is looked for in Integer<T> or Real<T>, and then in Number<T>.
using Cilica.Intrinsics;

namespace System;

public partial struct Boolean;

public partial struct Char
{
    public static bool IsBetween(char c, char first, char last) => (uint)(c - first) <= (uint)(last - first);
    public static bool IsAscii(char c) => c < 128;
    public static bool IsAsciiDigit(char c) => IsBetween(c, '0', '9');
    public static bool IsAsciiLetterLower(char c) => IsBetween(c, 'a', 'z');
    public static bool IsAsciiLetterUpper(char c) => IsBetween(c, 'A', 'Z');
    public static bool IsAsciiLetter(char c) => IsAsciiLetterLower((char)(c | 0x20));
    public static bool IsAsciiLetterOrDigit(char c) => IsAsciiLetter(c) | IsAsciiDigit(c);
    public static bool IsAsciiHexDigitLower(char c) => IsAsciiDigit(c) | IsBetween(c, 'a', 'f');
    public static bool IsAsciiHexDigitUpper(char c) => IsAsciiDigit(c) | IsBetween(c, 'A', 'F');
    public static bool IsAsciiHexDigit(char c) => IsAsciiHexDigitLower(c) | IsAsciiHexDigitUpper(c);
    public static bool IsControl(char c) => c < 0x20 | IsBetween(c, '\u007F', '\u009F');
    public static bool IsSurrogate(char c) => IsBetween(c, '\uD800', '\uDFFF');
    public static bool IsHighSurrogate(char c) => IsBetween(c, '\uD800', '\uDBFF');
    public static bool IsLowSurrogate(char c) => IsBetween(c, '\uDC00', '\uDFFF');
    public static bool IsSurrogatePair(char high, char low) => IsHighSurrogate(high) & IsLowSurrogate(low);

    public static bool IsWhiteSpace(char c) =>
        c is (>= '\t' and <= '\r') or ' ' or '\u0085' or '\u00A0' or '\u1680' or (>= '\u2000' and <= '\u200A')
            or '\u2028' or '\u2029' or '\u202F' or '\u205F' or '\u3000';

    public static bool IsDigit(char c) => IsAsciiDigit(RequireAscii(c));
    public static bool IsLetter(char c) => IsAsciiLetter(RequireAscii(c));
    public static bool IsLetterOrDigit(char c) => IsAsciiLetterOrDigit(RequireAscii(c));
    public static bool IsLower(char c) => IsAsciiLetterLower(RequireAscii(c));
    public static bool IsUpper(char c) => IsAsciiLetterUpper(RequireAscii(c));
    public static char ToLowerInvariant(char c) => IsUpper(c) ? (char)(c | 0x20) : c;
    public static char ToUpperInvariant(char c) => IsLower(c) ? (char)(c & ~0x20) : c;

    static char RequireAscii(char c) => IsAscii(c)
        ? c
        : throw new NotSupportedException("A kernel has no Unicode tables. Test char.IsAscii first.");
}

public partial struct SByte;

public partial struct Byte;

public partial struct Int16;

public partial struct UInt16;

public partial struct Int32
{
    public const int MinValue = -2147483648;
    public const int MaxValue = 2147483647;

    public static long BigMul(int x, int y) => Math.BigMul(x, y);
}

public partial struct UInt32
{
    public const uint MaxValue = 0xFFFFFFFF;

    public static ulong BigMul(uint x, uint y) => Math.BigMul(x, y);
}

public partial struct Int64;

public partial struct UInt64;

// Compilers before C# 11 call these operators, where later ones use IL's own.
public unsafe partial struct IntPtr
{
    readonly void* value;

    public IntPtr(int value) => this.value = (void*)value;
    public IntPtr(long value) => this.value = (void*)checked((nint)value);
    public IntPtr(void* value) => this.value = value;

    public static nint Zero => 0;
    public static int Size => TypeInfo.Size<nint>();

    public static nint Add(nint pointer, int offset) => pointer + offset;
    public static nint Subtract(nint pointer, int offset) => pointer - offset;
    public static nint operator +(nint pointer, int offset) => pointer + offset;
    public static nint operator -(nint pointer, int offset) => pointer - offset;
    public static explicit operator nint(int x) => x;
    public static explicit operator nint(long x) => checked((nint)x);
    public static explicit operator nint(void* x) => (nint)x;
    public static explicit operator int(nint x) => checked((int)x);
    public static explicit operator long(nint x) => x;
    public static explicit operator void*(nint x) => (void*)x;

    public readonly int ToInt32() => checked((int)(nint)value);
    public readonly long ToInt64() => (nint)value;
    public readonly void* ToPointer() => value;
}

public unsafe partial struct UIntPtr
{
    readonly void* value;

    public UIntPtr(uint value) => this.value = (void*)value;
    public UIntPtr(ulong value) => this.value = (void*)checked((nuint)value);
    public UIntPtr(void* value) => this.value = value;

    public static nuint Zero => 0;
    public static int Size => TypeInfo.Size<nuint>();

    public static nuint Add(nuint pointer, int offset) => pointer + (nuint)offset;
    public static nuint Subtract(nuint pointer, int offset) => pointer - (nuint)offset;
    public static nuint operator +(nuint pointer, int offset) => Add(pointer, offset);
    public static nuint operator -(nuint pointer, int offset) => Subtract(pointer, offset);
    public static explicit operator nuint(uint x) => x;
    public static explicit operator nuint(ulong x) => checked((nuint)x);
    public static explicit operator nuint(void* x) => (nuint)x;
    public static explicit operator uint(nuint x) => checked((uint)x);
    public static explicit operator ulong(nuint x) => x;
    public static explicit operator void*(nuint x) => (void*)x;

    public readonly uint ToUInt32() => checked((uint)(nuint)value);
    public readonly ulong ToUInt64() => (nuint)value;
    public readonly void* ToPointer() => value;
}

public partial struct Single;

public partial struct Double;
