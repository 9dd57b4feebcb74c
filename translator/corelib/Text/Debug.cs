using Cilica.Corelib;
using Cilica.Intrinsics;

namespace System.Diagnostics;

/// <summary>A device has no listeners: what it writes goes where the console's text goes.</summary>
public static class Debug
{
    public static void Assert(bool condition) => Assert(condition, (string?)null);

    public static void Assert(bool condition, string? message)
    {
        if (!condition)
            Fail(message);
    }

    public static void Assert(bool condition, string? message, string? detail)
    {
        if (!condition)
            Fail(message, detail);
    }

    public static void Assert(bool condition, string? message, string format, object?[] arguments)
    {
        if (!condition)
            Fail(message, string.Format(format, arguments));
    }

    public static void Assert(bool condition, ref AssertInterpolatedStringHandler message) =>
        Assert(condition, message.Text);

    public static void Assert(
        bool condition, ref AssertInterpolatedStringHandler message, ref AssertInterpolatedStringHandler detail) =>
        Assert(condition, message.Text, detail.Text);

    public static void Fail(string? message) => Machine.Fault(FaultKind.Assert, message);

    public static void Fail(string? message, string? detail) =>
        Fail(detail is null ? message : string.Concat(message, " ", detail));

    public static void Print(string? message) => WriteLine(message);
    public static void Print(string format, object?[] arguments) => WriteLine(format, arguments);

    public static void Write(string? message) => Console.Write(message);
    public static void Write(object? value) => Console.Write(value);
    public static void Write(string? message, string? category) => Write(Labelled(message, category));
    public static void Write(object? value, string? category) => Write(string.Concat(value), category);

    public static void WriteLine(string? message) => Console.WriteLine(message);
    public static void WriteLine(object? value) => Console.WriteLine(value);
    public static void WriteLine(string? message, string? category) => WriteLine(Labelled(message, category));
    public static void WriteLine(object? value, string? category) => WriteLine(string.Concat(value), category);
    public static void WriteLine(string format, object?[] arguments) => Console.WriteLine(format, arguments);

    public static void WriteIf(bool condition, string? message) => WriteIf(condition, message, null);
    public static void WriteIf(bool condition, object? value) => WriteIf(condition, value, null);
    public static void WriteIf(bool condition, object? value, string? category) =>
        WriteIf(condition, string.Concat(value), category);
    public static void WriteIf(bool condition, ref WriteIfInterpolatedStringHandler message) =>
        WriteIf(condition, message.Text);
    public static void WriteIf(bool condition, ref WriteIfInterpolatedStringHandler message, string? category) =>
        WriteIf(condition, message.Text, category);

    public static void WriteIf(bool condition, string? message, string? category)
    {
        if (condition)
            Write(message, category);
    }

    public static void WriteLineIf(bool condition, string? message) => WriteLineIf(condition, message, null);
    public static void WriteLineIf(bool condition, object? value) => WriteLineIf(condition, value, null);
    public static void WriteLineIf(bool condition, object? value, string? category) =>
        WriteLineIf(condition, string.Concat(value), category);
    public static void WriteLineIf(bool condition, ref WriteIfInterpolatedStringHandler message) =>
        WriteLineIf(condition, message.Text);
    public static void WriteLineIf(bool condition, ref WriteIfInterpolatedStringHandler message, string? category) =>
        WriteLineIf(condition, message.Text, category);

    public static void WriteLineIf(bool condition, string? message, string? category)
    {
        if (condition)
            WriteLine(message, category);
    }

    static string? Labelled(string? message, string? category) =>
        category is null ? message : string.Concat(category, ": ", message);

    public struct AssertInterpolatedStringHandler
    {
        TextBuilder text;

        public AssertInterpolatedStringHandler(int literalLength, int holes, bool condition, out bool isNeeded)
        {
            text = new(2 * holes + 1);
            isNeeded = !condition;
        }

        internal readonly string Text => text.Finish();

        public void AppendLiteral(string value) => text.Append(value);
        public void AppendFormatted(string? value) => text.Append(value);
        public void AppendFormatted(string? value, int alignment, string? format) => text.AppendAsOne(value, alignment);
        public void AppendFormatted(object? value, int alignment, string? format) =>
            text.AppendObject(value, alignment, format);
        public void AppendFormatted(ReadOnlySpan<char> value) => text.Append(TextBuilder.OfSpan(value));
        public void AppendFormatted(ReadOnlySpan<char> value, int alignment, string? format) =>
            text.AppendAsOne(TextBuilder.OfSpan(value), alignment);
        public void AppendFormatted<T>(T value) where T : IHasText => text.AppendHole(value, 0);
        public void AppendFormatted<T>(T value, int alignment) where T : IHasText => text.AppendHole(value, alignment);
        public void AppendFormatted<T>(T value, string? format) where T : IFormattable =>
            text.AppendHole(value, 0, format);
        public void AppendFormatted<T>(T value, int alignment, string? format) where T : IFormattable =>
            text.AppendHole(value, alignment, format);
    }

    public struct WriteIfInterpolatedStringHandler
    {
        TextBuilder text;

        public WriteIfInterpolatedStringHandler(int literalLength, int holes, bool condition, out bool isNeeded)
        {
            text = new(2 * holes + 1);
            isNeeded = condition;
        }

        internal readonly string Text => text.Finish();

        public void AppendLiteral(string value) => text.Append(value);
        public void AppendFormatted(string? value) => text.Append(value);
        public void AppendFormatted(string? value, int alignment, string? format) => text.AppendAsOne(value, alignment);
        public void AppendFormatted(object? value, int alignment, string? format) =>
            text.AppendObject(value, alignment, format);
        public void AppendFormatted(ReadOnlySpan<char> value) => text.Append(TextBuilder.OfSpan(value));
        public void AppendFormatted(ReadOnlySpan<char> value, int alignment, string? format) =>
            text.AppendAsOne(TextBuilder.OfSpan(value), alignment);
        public void AppendFormatted<T>(T value) where T : IHasText => text.AppendHole(value, 0);
        public void AppendFormatted<T>(T value, int alignment) where T : IHasText => text.AppendHole(value, alignment);
        public void AppendFormatted<T>(T value, string? format) where T : IFormattable =>
            text.AppendHole(value, 0, format);
        public void AppendFormatted<T>(T value, int alignment, string? format) where T : IFormattable =>
            text.AppendHole(value, alignment, format);
    }
}

public static class Trace
{
    public static void Assert(bool condition) => Debug.Assert(condition);
    public static void Assert(bool condition, string? message) => Debug.Assert(condition, message);
    public static void Assert(bool condition, string? message, string? detail) =>
        Debug.Assert(condition, message, detail);
    public static void Fail(string? message) => Debug.Fail(message);
    public static void Fail(string? message, string? detail) => Debug.Fail(message, detail);
}
