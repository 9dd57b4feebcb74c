using Cilica;

namespace Cudafy;

/// <summary>A size or a position in three dimensions.</summary>
public class dim3
{
    private readonly int rank = 3;

    /// <summary>Makes a size in one dimension.</summary>
    public dim3(int x) : this(x, 1, 1) { }

    /// <summary>Makes a size in two dimensions.</summary>
    public dim3(int x, int y) : this(x, y, 1) { }

    /// <summary>Makes a size in three dimensions.</summary>
    public dim3(long x, long y, long z)
    {
        this.x = Narrow(x);
        this.y = Narrow(y);
        this.z = Narrow(z);
    }

    /// <summary>Takes up to three sizes from an array. Those that it lacks are 0.</summary>
    public dim3(long[] dimensions)
        : this(dimensions.ElementAtOrDefault(0), dimensions.ElementAtOrDefault(1), dimensions.ElementAtOrDefault(2))
    {
        rank = dimensions.Length;
    }

    /// <summary>The first dimension.</summary>
    public int x { get; }

    /// <summary>The second dimension.</summary>
    public int y { get; }

    /// <summary>The third dimension.</summary>
    public int z { get; }

    /// <summary>Makes a size in one dimension.</summary>
    public static implicit operator dim3(int x) => new(x);

    /// <summary>The sizes, less any trailing dimensions that are unused.</summary>
    public long[] ToArray() => ToFixedSizeArray(z > 1 ? 3 : y > 1 ? 2 : 1);

    /// <summary>The first sizes.</summary>
    public long[] ToFixedSizeArray(int size) => [.. new long[] { x, y, z }.Take(size)];

    internal static dim3 From(Dim3 value) => new(value.X, value.Y, value.Z);

    // The array constructor leaves unused dimensions at 0, which would launch nothing.
    internal Dim3 ToLaunchSize() => new(x, rank > 1 ? y : 1, rank > 2 ? z : 1);

    private static int Narrow(long size) =>
        size == (int)size ? (int)size : throw new CudafyException($"The size {size} is more than a dim3 holds.");
}
