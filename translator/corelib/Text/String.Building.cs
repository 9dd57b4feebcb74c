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

    public static string Concat(object? first) => Concat(new[] { first });

    public static string Concat(object? first, object? second) => Concat(new[] { first, second });

    public static string Concat(object? first, object? second, object? third) =>
        Concat(new[] { first, second, third });

    public static string Concat(object?[] parts) => TextBuilder.Concat(new ReadOnlySpan<object?>(parts));

    public static string Concat(ReadOnlySpan<object?> parts) => TextBuilder.Concat(parts);

    public static string Format(string format, object? first) => Format(format, new[] { first });

    public static string Format(string format, object? first, object? second) =>
        Format(format, new[] { first, second });

    public static string Format(string format, object? first, object? second, object? third) =>
        Format(format, new[] { first, second, third });

    public static string Format(string format, object?[]? arguments) =>
        Format(format, new ReadOnlySpan<object?>(arguments));

    public static string Format(string format, ReadOnlySpan<object?> arguments) =>
        TextBuilder.Format(format, arguments);

    static int Count(string? text) => text is null ? 0 : text.PieceCount == 0 ? 1 : text.PieceCount;
}
