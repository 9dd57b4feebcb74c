namespace Cilica;

public abstract partial class Launcher
{
    /// <summary>Queues a static method to run once on each thread of a grid.</summary>
    /// <remarks>
    /// Plain arrays are copied to the device, and back if the kernel may write them; the call then waits for the
    /// kernel. Otherwise it returns at once, and a fault is thrown at the latest by the next call that waits.
    /// </remarks>
    /// <param name="grid">The number of blocks.</param>
    /// <param name="block">The threads of each block.</param>
    /// <param name="kernel">The method.</param>
    public void Launch(Dim3 grid, BlockShape block, Action kernel) => Begin(kernel).Run(grid, block);

    /// <summary>Queues a kernel whose arguments are checked at run time.</summary>
    /// <remarks>
    /// A <see cref="DeviceArray{T}"/> and a plain array can stand in for each other, and a number is converted to its
    /// parameter's type when that loses nothing.
    /// </remarks>
    /// <param name="grid">The number of blocks.</param>
    /// <param name="block">The threads of each block.</param>
    /// <param name="kernel">The kernel.</param>
    /// <param name="arguments">One for each parameter.</param>
    public void Launch(Dim3 grid, BlockShape block, Kernel kernel, params object[] arguments)
    {
        PendingLaunch launch = PendingLaunch.Begin(this, kernel ?? throw new ArgumentNullException(nameof(kernel)));
        foreach (object argument in arguments ?? throw new ArgumentNullException(nameof(arguments)))
            launch.Add(argument);
        launch.Run(grid, block);
    }

    /// <inheritdoc cref="Launch(Dim3, BlockShape, Action)"/>
    public void Launch<T1>(Dim3 grid, BlockShape block, Action<T1> kernel, T1 a1) =>
        Begin(kernel).Add(a1).Run(grid, block);

    /// <inheritdoc cref="Launch(Dim3, BlockShape, Action)"/>
    public void Launch<T1, T2>(Dim3 grid, BlockShape block, Action<T1, T2> kernel, T1 a1, T2 a2) =>
        Begin(kernel).Add(a1).Add(a2).Run(grid, block);

    /// <inheritdoc cref="Launch(Dim3, BlockShape, Action)"/>
    public void Launch<T1, T2, T3>(Dim3 grid, BlockShape block, Action<T1, T2, T3> kernel, T1 a1, T2 a2, T3 a3) =>
        Begin(kernel).Add(a1).Add(a2).Add(a3).Run(grid, block);

    /// <inheritdoc cref="Launch(Dim3, BlockShape, Action)"/>
    public void Launch<T1, T2, T3, T4>(
        Dim3 grid, BlockShape block, Action<T1, T2, T3, T4> kernel, T1 a1, T2 a2, T3 a3, T4 a4) =>
        Begin(kernel).Add(a1).Add(a2).Add(a3).Add(a4).Run(grid, block);

    /// <inheritdoc cref="Launch(Dim3, BlockShape, Action)"/>
    public void Launch<T1, T2, T3, T4, T5>(
        Dim3 grid, BlockShape block, Action<T1, T2, T3, T4, T5> kernel, T1 a1, T2 a2, T3 a3, T4 a4, T5 a5) =>
        Begin(kernel).Add(a1).Add(a2).Add(a3).Add(a4).Add(a5).Run(grid, block);

    /// <inheritdoc cref="Launch(Dim3, BlockShape, Action)"/>
    public void Launch<T1, T2, T3, T4, T5, T6>(
        Dim3 grid, BlockShape block, Action<T1, T2, T3, T4, T5, T6> kernel, T1 a1, T2 a2, T3 a3, T4 a4, T5 a5, T6 a6) =>
        Begin(kernel).Add(a1).Add(a2).Add(a3).Add(a4).Add(a5).Add(a6).Run(grid, block);

    /// <inheritdoc cref="Launch(Dim3, BlockShape, Action)"/>
    public void Launch<T1, T2, T3, T4, T5, T6, T7>(
        Dim3 grid, BlockShape block, Action<T1, T2, T3, T4, T5, T6, T7> kernel, T1 a1, T2 a2, T3 a3, T4 a4, T5 a5,
        T6 a6, T7 a7) =>
        Begin(kernel).Add(a1).Add(a2).Add(a3).Add(a4).Add(a5).Add(a6).Add(a7).Run(grid, block);

    /// <inheritdoc cref="Launch(Dim3, BlockShape, Action)"/>
    public void Launch<T1, T2, T3, T4, T5, T6, T7, T8>(
        Dim3 grid, BlockShape block, Action<T1, T2, T3, T4, T5, T6, T7, T8> kernel, T1 a1, T2 a2, T3 a3, T4 a4, T5 a5,
        T6 a6, T7 a7, T8 a8) =>
        Begin(kernel).Add(a1).Add(a2).Add(a3).Add(a4).Add(a5).Add(a6).Add(a7).Add(a8).Run(grid, block);

    /// <inheritdoc cref="Launch(Dim3, BlockShape, Action)"/>
    public void Launch<T1, T2, T3, T4, T5, T6, T7, T8, T9>(
        Dim3 grid, BlockShape block, Action<T1, T2, T3, T4, T5, T6, T7, T8, T9> kernel, T1 a1, T2 a2, T3 a3, T4 a4,
        T5 a5, T6 a6, T7 a7, T8 a8, T9 a9) =>
        Begin(kernel).Add(a1).Add(a2).Add(a3).Add(a4).Add(a5).Add(a6).Add(a7).Add(a8).Add(a9).Run(grid, block);

    /// <inheritdoc cref="Launch(Dim3, BlockShape, Action)"/>
    public void Launch<T1, T2, T3, T4, T5, T6, T7, T8, T9, T10>(
        Dim3 grid, BlockShape block, Action<T1, T2, T3, T4, T5, T6, T7, T8, T9, T10> kernel, T1 a1, T2 a2, T3 a3, T4 a4,
        T5 a5, T6 a6, T7 a7, T8 a8, T9 a9, T10 a10) =>
        Begin(kernel).Add(a1).Add(a2).Add(a3).Add(a4).Add(a5).Add(a6).Add(a7).Add(a8).Add(a9).Add(a10).Run(grid, block);

    /// <inheritdoc cref="Launch(Dim3, BlockShape, Action)"/>
    public void Launch<T1, T2, T3, T4, T5, T6, T7, T8, T9, T10, T11>(
        Dim3 grid, BlockShape block, Action<T1, T2, T3, T4, T5, T6, T7, T8, T9, T10, T11> kernel, T1 a1, T2 a2, T3 a3,
        T4 a4, T5 a5, T6 a6, T7 a7, T8 a8, T9 a9, T10 a10, T11 a11) =>
        Begin(kernel).Add(a1).Add(a2).Add(a3).Add(a4).Add(a5).Add(a6).Add(a7).Add(a8).Add(a9).Add(a10).Add(a11)
            .Run(grid, block);

    /// <inheritdoc cref="Launch(Dim3, BlockShape, Action)"/>
    public void Launch<T1, T2, T3, T4, T5, T6, T7, T8, T9, T10, T11, T12>(
        Dim3 grid, BlockShape block, Action<T1, T2, T3, T4, T5, T6, T7, T8, T9, T10, T11, T12> kernel, T1 a1, T2 a2,
        T3 a3, T4 a4, T5 a5, T6 a6, T7 a7, T8 a8, T9 a9, T10 a10, T11 a11, T12 a12) =>
        Begin(kernel).Add(a1).Add(a2).Add(a3).Add(a4).Add(a5).Add(a6).Add(a7).Add(a8).Add(a9).Add(a10).Add(a11).Add(a12)
            .Run(grid, block);

    private PendingLaunch Begin(Delegate kernel) =>
        PendingLaunch.Begin(this, Emulates ? Kernel.ForEmulator(kernel) : Kernel.From(kernel));
}
