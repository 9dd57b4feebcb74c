using Cilica.Corelib;

namespace System;

public sealed partial class String
{
    public static string Concat(string? first, string? second) => Concat(first, second, null, null);

    public static string Concat(string? first, string? second, string? third) => Concat(first, second, third, null);

    public static string Concat(string? first, string? second, string? third, string? fourth)
    {
        var text = new TextBuilder(Count(first) + Count(second) + Count(third) + Count(fourth));
        text.Append(first);
        text.Append(second);
        text.Append(third);
        text.Append(fourth);
        return text.Finish();
    }

    public static string Concat(string?[] parts) => Concat(new ReadOnlySpan<string?>(parts));

    public static string Concat(ReadOnlySpan<string?> parts) => TextBuilder.Concat(parts);

    public static string Concat(object? first)
    {
        var text = new TextBuilder(1);
        text.AppendObject(first);
        return text.Finish();
    }

    public static string Concat(object? first, object? second) => Concat(Concat(first), Concat(second));

    public static string Concat(object? first, object? second, object? third) =>
        Concat(Concat(first), Concat(second), Concat(third));

    public static string Concat(object?[] parts) => TextBuilder.Concat(new ReadOnlySpan<object?>(parts));

    public static string Concat(ReadOnlySpan<object?> parts) => TextBuilder.Concat(parts);

    public static string Format(string format, object? first)
    {
        var text = TextBuilder.StartFormat(format, 1);
        text.AppendObject(first);
        return text.FinishFormat(format);
    }

    public static string Format(string format, object? first, object? second)
    {
        var text = TextBuilder.StartFormat(format, 2);
        text.AppendObject(first);
        text.AppendObject(second);
        return text.FinishFormat(format);
    }

    public static string Format(string format, object? first, object? second, object? third)
    {
        var text = TextBuilder.StartFormat(format, 3);
        text.AppendObject(first);
        text.AppendObject(second);
        text.AppendObject(third);
        return text.FinishFormat(format);
    }

    public static string Format(string format, object?[]? arguments) =>
        Format(format, new ReadOnlySpan<object?>(arguments));

    public static string Format(string format, ReadOnlySpan<object?> arguments)
    {
        var text = TextBuilder.StartFormat(format, arguments.Length);
        text.AppendAll(arguments);
        return text.FinishFormat(format);
    }

    static int Count(string? text) => text is null ? 0 : text.PieceCount == 0 ? 1 : text.PieceCount;
}
