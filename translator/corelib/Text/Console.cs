using Cilica.Corelib;

namespace System;

public static class Console
{
    public static void WriteLine() => WriteLine("");

    public static void Write(string? value) => Log.Write(value, false);
    public static void Write(bool value) => Log.Write(Piece.OfValue(value), false);
    public static void Write(char value) => Log.Write(Piece.OfValue(value), false);
    public static void Write(int value) => Log.Write(Piece.OfValue(value), false);
    public static void Write(uint value) => Log.Write(Piece.OfValue(value), false);
    public static void Write(long value) => Log.Write(Piece.OfValue(value), false);
    public static void Write(ulong value) => Log.Write(Piece.OfValue(value), false);
    public static void Write(float value) => Log.Write(Piece.OfValue(value), false);
    public static void Write(double value) => Log.Write(Piece.OfValue(value), false);
    public static void Write(object? value) => Write(string.Concat(value));
    public static void Write(ReadOnlySpan<char> value) => Log.Write(Piece.OfText(value), false);
    public static void Write(char[]? buffer) => Write(new ReadOnlySpan<char>(buffer));
    public static void Write(char[] buffer, int index, int count) =>
        Write(new ReadOnlySpan<char>(buffer, index, count));
    public static void Write(string format, object? first) => Write(string.Format(format, first));
    public static void Write(string format, object? first, object? second) =>
        Write(string.Format(format, first, second));
    public static void Write(string format, object? first, object? second, object? third) =>
        Write(string.Format(format, first, second, third));
    public static void Write(string format, object?[]? arguments) => Write(string.Format(format, arguments));
    public static void Write(string format, ReadOnlySpan<object?> arguments) =>
        Write(string.Format(format, arguments));

    public static void WriteLine(string? value) => Log.Write(value, true);
    public static void WriteLine(bool value) => Log.Write(Piece.OfValue(value), true);
    public static void WriteLine(char value) => Log.Write(Piece.OfValue(value), true);
    public static void WriteLine(int value) => Log.Write(Piece.OfValue(value), true);
    public static void WriteLine(uint value) => Log.Write(Piece.OfValue(value), true);
    public static void WriteLine(long value) => Log.Write(Piece.OfValue(value), true);
    public static void WriteLine(ulong value) => Log.Write(Piece.OfValue(value), true);
    public static void WriteLine(float value) => Log.Write(Piece.OfValue(value), true);
    public static void WriteLine(double value) => Log.Write(Piece.OfValue(value), true);
    public static void WriteLine(object? value) => WriteLine(string.Concat(value));
    public static void WriteLine(ReadOnlySpan<char> value) => Log.Write(Piece.OfText(value), true);
    public static void WriteLine(char[]? buffer) => WriteLine(new ReadOnlySpan<char>(buffer));
    public static void WriteLine(char[] buffer, int index, int count) =>
        WriteLine(new ReadOnlySpan<char>(buffer, index, count));
    public static void WriteLine(string format, object? first) => WriteLine(string.Format(format, first));
    public static void WriteLine(string format, object? first, object? second) =>
        WriteLine(string.Format(format, first, second));
    public static void WriteLine(string format, object? first, object? second, object? third) =>
        WriteLine(string.Format(format, first, second, third));
    public static void WriteLine(string format, object?[]? arguments) => WriteLine(string.Format(format, arguments));
    public static void WriteLine(string format, ReadOnlySpan<object?> arguments) =>
        WriteLine(string.Format(format, arguments));
}
