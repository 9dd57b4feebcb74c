namespace Cilica;

/// <summary>All the threads of the running launch. For use inside kernels.</summary>
public static class Grid
{
    /// <summary>This thread's position among all threads.</summary>
    public static Dim3 Index => throw KernelOnly.Error(nameof(Grid));

    /// <summary>The number of threads in each dimension.</summary>
    public static Dim3 Size => throw KernelOnly.Error(nameof(Grid));

    /// <summary>The number of blocks in each dimension.</summary>
    public static Dim3 BlockCount => throw KernelOnly.Error(nameof(Grid));

    /// <summary>Makes every thread see this thread's earlier writes before its later ones.</summary>
    public static void Fence() => throw KernelOnly.Error(nameof(Grid));
}
