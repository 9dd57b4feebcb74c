using Cilica.Emulation;

namespace Cilica;

/// <summary>All the threads of the running launch. For use inside kernels.</summary>
public static class Grid
{
    /// <summary>This thread's position among all threads.</summary>
    public static Dim3 Index => Scale(KernelThread.For(nameof(Grid)).BlockIndex, Block.ThreadIndex);

    /// <summary>The number of threads in each dimension.</summary>
    public static Dim3 Size => Scale(KernelThread.For(nameof(Grid)).Scheduler.BlockCount, default);

    /// <summary>The number of blocks in each dimension.</summary>
    public static Dim3 BlockCount => KernelThread.For(nameof(Grid)).Scheduler.BlockCount;

    /// <summary>Makes every thread see this thread's earlier writes before its later ones.</summary>
    public static void Fence() => KernelThread.Fence(nameof(Grid));

    private static Dim3 Scale(Dim3 blocks, Dim3 threads)
    {
        Dim3 size = Block.Size;
        return new((blocks.X * size.X) + threads.X, (blocks.Y * size.Y) + threads.Y, (blocks.Z * size.Z) + threads.Z);
    }
}
