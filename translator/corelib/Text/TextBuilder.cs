using System;
using Cilica.Intrinsics;

namespace Cilica.Corelib;

/// <summary>Gathers the pieces of a computed string, in memory of the thread's own.</summary>
internal unsafe struct TextBuilder
{
    /// <summary>One less than a power of two, so that masking with it bounds a size for the translator.</summary>
    const int MaxPieces = 63;

    /// <summary>For when the first room is too small. It costs nothing where that proves not to happen.</summary>
    readonly Piece* spare;
    Piece* pieces;
    int capacity;
    int count;
    void* outline;

    public TextBuilder(int expectedPieces)
    {
        capacity = expectedPieces & MaxPieces;
        pieces = Allocate(capacity);
        spare = Allocate(MaxPieces);
        outline = Runtime.Characters("");
    }

    public static string Of<T>(T value, string? format = null)
    {
        var text = new TextBuilder(1);
        text.Append(Piece.OfValue(value, format));
        return text.Finish();
    }

    /// <summary>Copies the characters, which may change before they are printed. The translator calls this.</summary>
    public static string OfSpan(ReadOnlySpan<char> characters)
    {
        if (characters.Length == 1)
            return Of(characters[0]);
        var text = new TextBuilder(characters.Length);
        for (int i = 0; i < characters.Length; i++)
            text.Append(Piece.OfValue(characters[i]));
        return text.Finish();
    }

    /// <summary>The translator calls this.</summary>
    public static string Join(string? first, string? second, string? third, string? fourth) =>
        string.Concat(first, second, third, fourth);

    public static string Concat<T>(ReadOnlySpan<T> parts)
    {
        var text = new TextBuilder(parts.Length);
        text.AppendAll(parts);
        return text.Finish();
    }

    public static string Format(string format, ReadOnlySpan<object?> arguments)
    {
        var text = new TextBuilder(arguments.Length + 2);
        text.Add(new Piece { Kind = PieceKind.Format });
        text.AppendAsOne(format, 0);
        text.AppendAll(arguments);
        text.pieces[0].Bits = text.count - 1;
        text.outline = Runtime.Characters(format);
        return text.Finish();
    }

    public readonly string Finish() => count == 0 ? "" : new(new RawArray(outline, 0).As<char[]>(), pieces, count);

    public void Append(Piece value, int alignment = 0)
    {
        value.Alignment = alignment;
        Add(value);
        outline = Machine.Outline(outline, Runtime.Characters("…"));
    }

    public void Append(string? text)
    {
        if (text is null)
            return;
        outline = Machine.Outline(outline, Runtime.Characters(text));
        if (text.PieceCount == 0)
        {
            Add(Piece.OfPlain(text));
            return;
        }
        Piece* added = Extend(text.PieceCount);
        for (int i = 0; i < text.PieceCount; i++)
            added[i] = text.Pieces[i];
    }

    /// <summary>As one item, which can be aligned, or be an argument of a format.</summary>
    public void AppendAsOne(string? text, int alignment)
    {
        if (text is not null && text.PieceCount != 0)
        {
            Add(new Piece { Kind = PieceKind.Sequence, Bits = text.PieceCount, Alignment = alignment });
            Append(text);
            return;
        }
        Piece piece = Piece.OfPlain(text);
        piece.Alignment = alignment;
        Add(piece);
        outline = Machine.Outline(outline, Runtime.Characters(text));
    }

    public void AppendObject(object? value, int alignment = 0, string? format = null)
    {
        if (value is null || value.Boxed.TypeId == TypeInfo.Id<string>())
        {
            AppendAsOne(value?.Boxed.Text, alignment);
            return;
        }
        Piece piece = Piece.OfBox(value.Boxed);
        piece.SetFormat(format);
        Append(piece, alignment);
    }

    /// <summary>A hole of an interpolated string that has no format.</summary>
    public void AppendHole<T>(T value, int alignment) where T : IHasText
    {
        if (TypeInfo.IsNumber<T>() || TypeInfo.IsSame<T, Half>() || !TypeInfo.IsValueType<T>())
            AppendBuiltIn(value, alignment, null);
        else
            AppendAsOne(value.ToString(), alignment);
    }

    public void AppendHole<T>(T value, int alignment, string? format) where T : IFormattable
    {
        if (TypeInfo.IsNumber<T>() || TypeInfo.IsSame<T, Half>() || !TypeInfo.IsValueType<T>())
            AppendBuiltIn(value, alignment, format);
        else
            AppendAsOne(value.ToString(format, null), alignment);
    }

    void AppendBuiltIn<T>(T value, int alignment, string? format)
    {
        if (TypeInfo.IsValueType<T>())
            Append(Piece.OfValue(value, format), alignment);
        else
            AppendObject(value, alignment, format);
    }

    // Written out, since only an array that is read at constant indices dissolves. One that stays in memory, holding
    // computed strings, cannot be made in a loop.
    void AppendAll<T>(ReadOnlySpan<T> items)
    {
        AppendSixteen(items, 0);
        AppendSixteen(items, 16);
        for (int i = 32; i < items.Length; i++)
            AppendItem(items, i);
    }

    void AppendSixteen<T>(ReadOnlySpan<T> items, int first)
    {
        AppendFour(items, first);
        AppendFour(items, first + 4);
        AppendFour(items, first + 8);
        AppendFour(items, first + 12);
    }

    void AppendFour<T>(ReadOnlySpan<T> items, int first)
    {
        AppendItem(items, first);
        AppendItem(items, first + 1);
        AppendItem(items, first + 2);
        AppendItem(items, first + 3);
    }

    void AppendItem<T>(ReadOnlySpan<T> items, int index)
    {
        if (index >= items.Length)
            return;
        if (TypeInfo.IsSame<T, string>())
            Append(((string?*)items.Data)[index]);
        else
            AppendObject(((object?*)items.Data)[index]);
    }

    static Piece* Allocate(int count) => (Piece*)Machine.Allocate((long)count * TypeInfo.Size<Piece>());

    void Add(Piece piece) => *Extend(1) = piece;

    Piece* Extend(int added)
    {
        if (count + added > capacity)
        {
            if (count + added > MaxPieces)
                throw new NotSupportedException("A string that is built in a kernel has at most 63 parts.");
            for (int i = 0; i < count; i++)
                spare[i] = pieces[i];
            pieces = spare;
            capacity = MaxPieces;
        }
        count += added;
        return pieces + (count - added);
    }
}

/// <summary>Lets this library call the ToString that a struct declares.</summary>
public interface IHasText
{
    string ToString();
}
