using System.Runtime.CompilerServices;
using Cilica.Corelib;
using Cilica.Intrinsics;

namespace System;

/// <summary>Either plain characters, or pieces that the host will put together.</summary>
public sealed unsafe partial class String
{
    /// <summary>A computed string has none. Their address is then its <see cref="Machine.Outline"/>.</summary>
    internal readonly char[] Characters;
    internal readonly Piece* Pieces;
    /// <summary>0 for plain characters.</summary>
    internal readonly int PieceCount;

    internal String(char[] characters, Piece* pieces, int pieceCount)
    {
        Characters = characters;
        Pieces = pieces;
        PieceCount = pieceCount;
    }

    public static string Empty => "";

    public int Length => Plain("String.Length").Length;

    [IndexerName("Chars")]
    public char this[int index] => Plain("Indexing")[index];

    internal static string Over(char[]? characters) => characters is null ? null! : new(characters, null, 0);

    public static implicit operator ReadOnlySpan<char>(string? text) =>
        text is null ? default : new(text.Plain("A span of characters"));

    public static bool operator ==(string? left, string? right) => Equals(left, right);

    public static bool operator !=(string? left, string? right) => !Equals(left, right);

    public static bool IsNullOrEmpty(string? text) => text is null || text.Length == 0;

    public static bool Equals(string? left, string? right)
    {
        if (left is null || right is null)
            return left is null && right is null;
        char[] ours = left.Plain("Comparing");
        char[] theirs = right.Plain("Comparing");
        if (ours.Length != theirs.Length)
            return false;
        for (int i = 0; i < ours.Length; i++)
        {
            if (ours[i] != theirs[i])
                return false;
        }
        return true;
    }

    public bool Equals(string? other) => Equals(this, other);

    public int IndexOf(char value) => Array.IndexOf(Plain("Searching"), value);

    public bool Contains(char value) => IndexOf(value) >= 0;

    public ref readonly char GetPinnableReference() => ref *(char*)RawArray.Of(Plain("'fixed'")).Data;

    public string ToString() => this;

    char[] Plain(string use)
    {
        if (this is null)
            Machine.Fault(FaultKind.Null, null);
        if (Machine.IsConstant(PieceCount) & (PieceCount != 0))
            Machine.Refuse(RefusalCode.ComputedText, use);
        if (PieceCount != 0)
            throw new NotSupportedException("A string that is built in a kernel can only be printed.");
        return Characters;
    }
}
