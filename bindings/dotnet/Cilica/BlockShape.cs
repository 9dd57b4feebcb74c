namespace Cilica;

/// <summary>What each block of a launch gets. An <see cref="int"/> or a <see cref="Dim3"/> converts to this.</summary>
public readonly struct BlockShape
{
    /// <summary>Describes a block.</summary>
    /// <param name="threads">The threads in each dimension.</param>
    /// <param name="sharedBytes">The size of <see cref="Block.DynamicShared"/>.</param>
    public BlockShape(Dim3 threads, int sharedBytes = 0)
    {
        Threads = threads;
        SharedBytes = sharedBytes >= 0
            ? sharedBytes
            : throw new ArgumentOutOfRangeException(nameof(sharedBytes), sharedBytes, "A size cannot be negative.");
    }

    /// <summary>The threads in each dimension.</summary>
    public Dim3 Threads { get; }

    /// <summary>The size of <see cref="Block.DynamicShared"/> in bytes.</summary>
    public int SharedBytes { get; }

    /// <summary>Describes a block in one dimension.</summary>
    public static implicit operator BlockShape(int threads) => new(threads);

    /// <summary>Describes a block without dynamic shared memory.</summary>
    public static implicit operator BlockShape(Dim3 threads) => new(threads);
}
