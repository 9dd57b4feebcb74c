namespace Cilica;

/// <summary>The threads that can share memory and wait for each other. For use inside kernels.</summary>
public static class Block
{
    /// <summary>This block's position in the grid.</summary>
    public static Dim3 Index => throw KernelOnly.Error(nameof(Block));

    /// <summary>The number of threads in each dimension of a block.</summary>
    public static Dim3 Size => throw KernelOnly.Error(nameof(Block));

    /// <summary>This thread's position in its block.</summary>
    public static Dim3 ThreadIndex => throw KernelOnly.Error(nameof(Block));

    /// <summary>Waits until every thread of the block is here, and makes their writes visible to each other.</summary>
    public static void Barrier() => throw KernelOnly.Error(nameof(Block));

    /// <summary>A barrier that counts the threads whose condition is true.</summary>
    public static int BarrierCount(bool condition) => throw KernelOnly.Error(nameof(Block));

    /// <summary>A barrier that tells whether any thread's condition is true.</summary>
    public static bool BarrierAny(bool condition) => throw KernelOnly.Error(nameof(Block));

    /// <summary>A barrier that tells whether every thread's condition is true.</summary>
    public static bool BarrierAll(bool condition) => throw KernelOnly.Error(nameof(Block));

    /// <summary>Makes the block's threads see this thread's earlier writes before its later ones.</summary>
    public static void Fence() => throw KernelOnly.Error(nameof(Block));

    /// <summary>Gives every thread of the block the same array. The length must be a constant.</summary>
    public static T[] AllocateShared<T>(int length) => throw KernelOnly.Error(nameof(Block));

    /// <summary>Gives every thread of the block the same array. The lengths must be constants.</summary>
    public static T[,] AllocateShared<T>(int length0, int length1) => throw KernelOnly.Error(nameof(Block));

    /// <summary>Gives every thread of the block the same array. The lengths must be constants.</summary>
    public static T[,,] AllocateShared<T>(int length0, int length1, int length2) =>
        throw KernelOnly.Error(nameof(Block));

    /// <summary>The block's shared array whose size in bytes was given at the launch.</summary>
    public static T[] DynamicShared<T>() => throw KernelOnly.Error(nameof(Block));
}
