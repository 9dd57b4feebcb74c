using System;

namespace Microsoft.VisualBasic;

public static class Conversion
{
    public static short Int(short x) => x;
    public static int Int(int x) => x;
    public static long Int(long x) => x;
    public static float Int(float x) => MathF.Floor(x);
    public static double Int(double x) => Math.Floor(x);

    public static short Fix(short x) => x;
    public static int Fix(int x) => x;
    public static long Fix(long x) => x;
    public static float Fix(float x) => MathF.Truncate(x);
    public static double Fix(double x) => Math.Truncate(x);
}

public static class Information
{
    /// <summary>Dimensions count from 1 here.</summary>
    public static int LBound(Array array, int dimension) => array.GetLowerBound(dimension - 1);

    public static int UBound(Array array, int dimension) => array.GetUpperBound(dimension - 1);

    public static int RGB(int red, int green, int blue) => (red | green | blue) < 0
        ? throw new ArgumentException("A part of a colour is negative.")
        : Math.Min(red, 255) | Math.Min(green, 255) << 8 | Math.Min(blue, 255) << 16;
}

public static class Interaction
{
    public static object? IIf(bool condition, object? whenTrue, object? whenFalse) => condition ? whenTrue : whenFalse;
}

public static class Strings
{
    public static int Len(string? text) => text is null ? 0 : text.Length;

    public static int AscW(char c) => c;

    public static int AscW(string? text) =>
        Len(text) != 0 ? text![0] : throw new ArgumentException("The string is empty.");

    public static int Asc(char c) => Ascii(c);

    public static int Asc(string? text) => Ascii(AscW(text));

    public static char Chr(int code) => (char)Ascii(code);

    static int Ascii(int code) => (uint)code < 128
        ? code
        : throw new NotSupportedException("Past 127, Asc and Chr depend on a code page. Use AscW and ChrW.");

    public static char ChrW(int code) =>
        code is >= -32768 and <= 65535 ? (char)code : throw new ArgumentException("The code is not a character's.");
}
