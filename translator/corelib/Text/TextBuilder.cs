using System;
using Cilica.Intrinsics;

namespace Cilica.Corelib;

/// <summary>Gathers the pieces of a computed string, in memory of the thread's own.</summary>
internal unsafe struct TextBuilder
{
    /// <summary>One less than a power of two, so that masking with it bounds a size for the translator.</summary>
    const int MaxPieces = 63;
    /// <summary>Stands for a value in the message of a fault.</summary>
    const string Hole = "…";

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

    /// <summary>Each argument is then appended as an object.</summary>
    public static TextBuilder StartFormat(string format, int arguments)
    {
        var text = new TextBuilder(arguments + 2);
        text.Add(new Piece { Kind = PieceKind.Format });
        text.AppendAsOne(format, 0);
        return text;
    }

    public string FinishFormat(string format)
    {
        pieces[0].Bits = count - 1;
        outline = Runtime.Characters(format);
        return Finish();
    }

    public readonly string Finish() => count == 0 ? "" : new(new RawArray(outline, 0).As<char[]>(), pieces, count);

    public void Append(Piece value, int alignment = 0)
    {
        value.Alignment = alignment;
        Add(value);
        outline = Machine.Outline(outline, Runtime.Characters(Hole));
    }

    public void Append(string? text)
    {
        if (text is not null)
            Add(Piece.OfPlain(text), text.PieceCount == 0 ? 1 : 0, text);
    }

    /// <summary>As one item, which can be aligned, or be an argument of a format.</summary>
    public void AppendAsOne(string? text, int alignment) =>
        Add(Piece.Heading(text) with { Alignment = alignment }, 1, text);

    public void AppendObject(object? value, int alignment = 0, string? format = null)
    {
        bool isText = value is null || value.Boxed.TypeId == TypeInfo.Id<string>();
        string? text = isText ? value?.Boxed.Text : Hole;
        Piece piece = isText ? Piece.Heading(text) : Piece.OfBox(value!.Boxed);
        piece.Alignment = alignment;
        piece.SetFormat(format);
        Add(piece, 1, text);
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
    public void AppendAll<T>(ReadOnlySpan<T> items)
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

    // One method for all cases, since every call is inlined, and long lists make many.
    void Add(Piece heading, int headings, string? text)
    {
        int following = text is null ? 0 : text.PieceCount;
        Piece* added = Extend(headings + following);
        if (headings != 0)
            *added = heading;
        for (int i = 0; i < following; i++)
            added[headings + i] = text!.Pieces[i];
        outline = Machine.Outline(outline, Runtime.Characters(text));
    }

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
