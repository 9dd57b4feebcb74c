using System;
using Cilica.Intrinsics;

namespace Cilica.Corelib;

/// <summary>From translator/log.h. A number's kind is its <see cref="NumberCode"/>.</summary>
internal enum PieceKind
{
    Half = 13,
    Text,
    Sequence,
    Format,
}

/// <summary>A part of a computed string. It never points at other pieces, so it can be made in a loop.</summary>
internal unsafe struct Piece
{
    public PieceKind Kind;
    public int Alignment;
    /// <summary>A number; for a sequence or a format, how many of the following pieces belong to it.</summary>
    public long Bits;
    /// <summary>Text, or the name of an enum's type.</summary>
    public char* Text;
    public char* Format;
    public int TextLength;
    public int FormatLength;

    public static Piece OfText(ReadOnlySpan<char> text) =>
        new() { Kind = PieceKind.Text, Text = text.Data, TextLength = text.Length };

    /// <summary>For a string that is known to be plain, or null.</summary>
    public static Piece OfPlain(string? text) => OfText(new ReadOnlySpan<char>(text?.Characters));

    /// <summary>All of a plain string, or the sequence that a computed one's pieces follow.</summary>
    public static Piece Heading(string? text) => text is null || text.PieceCount == 0
        ? OfPlain(text)
        : new Piece { Kind = PieceKind.Sequence, Bits = text.PieceCount };

    /// <summary>T is a number or Half.</summary>
    public static Piece OfValue<T>(T value, string? format = null)
    {
        Piece piece = OfPlain(TypeInfo.IsEnum<T>() ? TypeInfo.Name<T>() : null);
        piece.Kind = TypeInfo.IsNumber<T>() ? KindOf(TypeInfo.NumberCode<T>()) : PieceKind.Half;
        *(T*)&piece.Bits = value;
        piece.SetFormat(format);
        return piece;
    }

    /// <summary>For anything but a string.</summary>
    public static Piece OfBox(Box box)
    {
        if (box.TypeId == TypeInfo.Id<Half>())
            return OfValue(*(Half*)box.Copy);
        if (Machine.IsConstant((int)box.Code) & (box.Code == NumberCode.None))
            Machine.Refuse(RefusalCode.HeapObject, "Printing a struct or an array as an object");
        if (box.Code == NumberCode.None)
            throw new NotSupportedException("A kernel prints numbers and strings. Call the struct's own ToString.");
        Piece piece = OfPlain(box.Text);
        piece.Kind = KindOf(box.Code);
        piece.Bits = box.Bits;
        return piece;
    }

    public void SetFormat(string? format)
    {
        Format = (char*)Runtime.Characters(format);
        FormatLength = format is null ? 0 : format.Length;
    }

    static PieceKind KindOf(NumberCode code)
    {
        if (code < NumberCode.IntPtr)
            return (PieceKind)code;
        NumberCode signed = TypeInfo.Size<nint>() == 8 ? NumberCode.Int64 : NumberCode.Int32;
        return (PieceKind)(signed + (code - NumberCode.IntPtr));
    }
}
