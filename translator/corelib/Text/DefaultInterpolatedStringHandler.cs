using Cilica.Corelib;

namespace System.Runtime.CompilerServices;

public struct DefaultInterpolatedStringHandler
{
    TextBuilder text;

    public DefaultInterpolatedStringHandler(int literalLength, int holes) => text = new(2 * holes + 1);

    public readonly string ToStringAndClear() => text.Finish();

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
