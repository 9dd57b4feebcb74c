namespace Cilica;

/// <summary>The lengths of an array of rank 1 to 3, outermost first.</summary>
internal readonly struct Shape
{
    public Shape(long length) : this(1, length, 1, 1) { }

    public Shape(long length0, long length1) : this(2, length0, length1, 1) { }

    public Shape(long length0, long length1, long length2) : this(3, length0, length1, length2) { }

    private Shape(int rank, long length0, long length1, long length2)
    {
        if ((length0 | length1 | length2) < 0)
            throw new ArgumentOutOfRangeException(null, "An array's length cannot be negative.");
        Rank = rank;
        Length0 = length0;
        Length1 = length1;
        Length2 = length2;
    }

    public int Rank { get; }

    public long Length0 { get; }

    /// <summary>1 when the array has no such dimension.</summary>
    public long Length1 { get; }

    /// <summary>1 when the array has no such dimension.</summary>
    public long Length2 { get; }

    public long Count => Length0 * Length1 * Length2;

    public static Shape Empty(int rank) => new(rank, 0, 0, 0);

    public static Shape Of(Array array)
    {
        for (int dimension = 0; dimension < array.Rank; dimension++)
        {
            if (array.GetLowerBound(dimension) != 0)
                throw new ArgumentException("An array for a device must have indices that start at 0.");
        }
        return array.Rank switch
        {
            1 => new Shape(array.LongLength),
            2 => new Shape(array.GetLength(0), array.GetLength(1)),
            3 => new Shape(array.GetLength(0), array.GetLength(1), array.GetLength(2)),
            _ => throw new ArgumentException($"An array for a device has at most 3 dimensions, not {array.Rank}."),
        };
    }

    public int GetLength(int dimension) => (uint)dimension < Rank
        ? checked((int)(dimension == 0 ? Length0 : dimension == 1 ? Length1 : Length2))
        : throw new ArgumentOutOfRangeException(nameof(dimension), dimension, $"The array has {Rank} dimensions.");

    /// <summary>False if the size would overflow.</summary>
    public bool TryGetBytes(Layout layout, out long bytes)
    {
        bytes = Count * layout.Size;
        return (double)Length0 * Length1 * Length2 * layout.Size < long.MaxValue / 2;
    }

    /// <summary>Gives back a host array, if it has this shape.</summary>
    public Array RequireSame(Array host, string name)
    {
        Shape other = Of(Require.NotNull(host, name));
        return other.Length0 == Length0 && other.Length1 == Length1 && other.Length2 == Length2
            ? host
            : throw new ArgumentException($"The host array is {other}, and the device array is {this}.", name);
    }

    public override string ToString() => string.Join(" x ", new[] { Length0, Length1, Length2 }.Take(Rank));
}
