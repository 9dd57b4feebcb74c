using Cilica.Emulation;

namespace Cilica;

/// <summary>The threads that can share memory and wait for each other. For use inside kernels.</summary>
public static partial class Block
{
    /// <summary>This block's position in the grid.</summary>
    public static Dim3 Index => KernelThread.For(nameof(Block)).BlockIndex;

    /// <summary>The number of threads in each dimension of a block.</summary>
    public static Dim3 Size => KernelThread.For(nameof(Block)).Scheduler.BlockSize;

    /// <summary>This thread's position in its block.</summary>
    public static Dim3 ThreadIndex => KernelThread.For(nameof(Block)).Index;

    /// <summary>Waits until every thread of the block is here, and makes their writes visible to each other.</summary>
    public static void Barrier() => KernelThread.For(nameof(Block)).Barrier(false);

    /// <summary>A barrier that counts the threads whose condition is true.</summary>
    public static int BarrierCount(bool condition) => KernelThread.For(nameof(Block)).Barrier(condition);

    /// <summary>A barrier that tells whether any thread's condition is true.</summary>
    public static bool BarrierAny(bool condition) => KernelThread.For(nameof(Block)).Barrier(condition) != 0;

    /// <summary>A barrier that tells whether every thread's condition is true.</summary>
    public static bool BarrierAll(bool condition) => KernelThread.For(nameof(Block)).Barrier(!condition) == 0;

    /// <summary>Makes the block's threads see this thread's earlier writes before its later ones.</summary>
    public static void Fence() => KernelThread.Fence(nameof(Block));

    /// <summary>Gives every thread of the block the same array. The length must be a constant.</summary>
    public static T[] AllocateShared<T>(int length) => (T[])AllocateShared<T>(null, new Shape(length));

    /// <summary>Gives every thread of the block the same array. The lengths must be constants.</summary>
    public static T[,] AllocateShared<T>(int length0, int length1) =>
        (T[,])AllocateShared<T>(null, new Shape(length0, length1));

    /// <summary>Gives every thread of the block the same array. The lengths must be constants.</summary>
    public static T[,,] AllocateShared<T>(int length0, int length1, int length2) =>
        (T[,,])AllocateShared<T>(null, new Shape(length0, length1, length2));

    /// <summary>The block's shared array whose size in bytes was given at the launch.</summary>
    public static T[] DynamicShared<T>() => KernelThread.For(nameof(Block)).Scheduler.Shared.Dynamic<T>();

    internal static Array AllocateShared<T>(string? name, Shape shape)
    {
        KernelThread thread = KernelThread.For(nameof(Block));
        return thread.Scheduler.Shared.Allocate<T>(thread, name, shape);
    }

    // No user's array can have this name.
    private static T[] Scratch<T>(int length) => (T[])AllocateShared<T>("\0", new Shape(length));
}
