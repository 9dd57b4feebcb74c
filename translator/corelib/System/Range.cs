namespace System;

public readonly struct Index
{
    // Complemented when it counts from the end.
    readonly int bits;

    public Index(int value, bool fromEnd = false)
    {
        if (value < 0)
            throw new ArgumentOutOfRangeException(nameof(value), "An index is negative.");
        bits = fromEnd ? ~value : value;
    }

    public static Index Start => new(0);
    public static Index End => new(0, true);

    public bool IsFromEnd => bits < 0;
    public int Value => IsFromEnd ? ~bits : bits;

    public static implicit operator Index(int value) => new(value);

    public static Index FromStart(int value) => new(value);
    public static Index FromEnd(int value) => new(value, true);

    public int GetOffset(int length) => IsFromEnd ? length - Value : Value;
    public bool Equals(Index other) => bits == other.bits;
}

public readonly struct Range(Index start, Index end)
{
    public static Range All => new(Index.Start, Index.End);

    public Index Start { get; } = start;
    public Index End { get; } = end;

    public static Range StartAt(Index start) => new(start, Index.End);
    public static Range EndAt(Index end) => new(Index.Start, end);

    public (int Offset, int Length) GetOffsetAndLength(int length)
    {
        int first = Start.GetOffset(length), last = End.GetOffset(length);
        if ((uint)last > (uint)length || (uint)first > (uint)last)
            throw new ArgumentOutOfRangeException(nameof(length), "The range does not lie within its span or array.");
        return (first, last - first);
    }

    public bool Equals(Range other) => Start.Equals(other.Start) && End.Equals(other.End);
}
