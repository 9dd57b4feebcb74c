namespace Cudafy.Host;

public abstract partial class GPGPU
{
    /// <summary>Queues the loaded kernel that a delegate names. The compiler checks the arguments.</summary>
    public void Launch(dim3 gridSize, dim3 blockSize, Action<GThread> action) =>
        LaunchAsync(gridSize, blockSize, DefaultStream, action);

    /// <summary>Queues on a stream the loaded kernel that a delegate names.</summary>
    public void LaunchAsync(dim3 gridSize, dim3 blockSize, int streamId, Action<GThread> action) =>
        Begin(streamId, action).Run(gridSize, blockSize);

    /// <inheritdoc cref="Launch(dim3, dim3, Action{GThread})"/>
    public void Launch<T1>(dim3 gridSize, dim3 blockSize, Action<GThread, T1> action, T1 t1) =>
        LaunchAsync(gridSize, blockSize, DefaultStream, action, t1);

    /// <inheritdoc cref="LaunchAsync(dim3, dim3, int, Action{GThread})"/>
    public void LaunchAsync<T1>(dim3 gridSize, dim3 blockSize, int streamId, Action<GThread, T1> action, T1 t1) =>
        Begin(streamId, action).Add(t1).Run(gridSize, blockSize);

    /// <inheritdoc cref="Launch(dim3, dim3, Action{GThread})"/>
    public void Launch<T1, T2>(dim3 gridSize, dim3 blockSize, Action<GThread, T1, T2> action, T1 t1, T2 t2) =>
        LaunchAsync(gridSize, blockSize, DefaultStream, action, t1, t2);

    /// <inheritdoc cref="LaunchAsync(dim3, dim3, int, Action{GThread})"/>
    public void LaunchAsync<T1, T2>(
        dim3 gridSize, dim3 blockSize, int streamId, Action<GThread, T1, T2> action, T1 t1, T2 t2) =>
        Begin(streamId, action).Add(t1).Add(t2).Run(gridSize, blockSize);

    /// <inheritdoc cref="Launch(dim3, dim3, Action{GThread})"/>
    public void Launch<T1, T2, T3>(
        dim3 gridSize, dim3 blockSize, Action<GThread, T1, T2, T3> action, T1 t1, T2 t2, T3 t3) =>
        LaunchAsync(gridSize, blockSize, DefaultStream, action, t1, t2, t3);

    /// <inheritdoc cref="LaunchAsync(dim3, dim3, int, Action{GThread})"/>
    public void LaunchAsync<T1, T2, T3>(
        dim3 gridSize, dim3 blockSize, int streamId, Action<GThread, T1, T2, T3> action, T1 t1, T2 t2, T3 t3) =>
        Begin(streamId, action).Add(t1).Add(t2).Add(t3).Run(gridSize, blockSize);

    /// <inheritdoc cref="Launch(dim3, dim3, Action{GThread})"/>
    public void Launch<T1, T2, T3, T4>(
        dim3 gridSize, dim3 blockSize, Action<GThread, T1, T2, T3, T4> action, T1 t1, T2 t2, T3 t3, T4 t4) =>
        LaunchAsync(gridSize, blockSize, DefaultStream, action, t1, t2, t3, t4);

    /// <inheritdoc cref="LaunchAsync(dim3, dim3, int, Action{GThread})"/>
    public void LaunchAsync<T1, T2, T3, T4>(
        dim3 gridSize, dim3 blockSize, int streamId, Action<GThread, T1, T2, T3, T4> action, T1 t1, T2 t2, T3 t3,
        T4 t4) =>
        Begin(streamId, action).Add(t1).Add(t2).Add(t3).Add(t4).Run(gridSize, blockSize);

    /// <inheritdoc cref="Launch(dim3, dim3, Action{GThread})"/>
    public void Launch<T1, T2, T3, T4, T5>(
        dim3 gridSize, dim3 blockSize, Action<GThread, T1, T2, T3, T4, T5> action, T1 t1, T2 t2, T3 t3, T4 t4,
        T5 t5) =>
        LaunchAsync(gridSize, blockSize, DefaultStream, action, t1, t2, t3, t4, t5);

    /// <inheritdoc cref="LaunchAsync(dim3, dim3, int, Action{GThread})"/>
    public void LaunchAsync<T1, T2, T3, T4, T5>(
        dim3 gridSize, dim3 blockSize, int streamId, Action<GThread, T1, T2, T3, T4, T5> action, T1 t1, T2 t2, T3 t3,
        T4 t4, T5 t5) =>
        Begin(streamId, action).Add(t1).Add(t2).Add(t3).Add(t4).Add(t5).Run(gridSize, blockSize);

    /// <inheritdoc cref="Launch(dim3, dim3, Action{GThread})"/>
    public void Launch<T1, T2, T3, T4, T5, T6>(
        dim3 gridSize, dim3 blockSize, Action<GThread, T1, T2, T3, T4, T5, T6> action, T1 t1, T2 t2, T3 t3, T4 t4,
        T5 t5, T6 t6) =>
        LaunchAsync(gridSize, blockSize, DefaultStream, action, t1, t2, t3, t4, t5, t6);

    /// <inheritdoc cref="LaunchAsync(dim3, dim3, int, Action{GThread})"/>
    public void LaunchAsync<T1, T2, T3, T4, T5, T6>(
        dim3 gridSize, dim3 blockSize, int streamId, Action<GThread, T1, T2, T3, T4, T5, T6> action, T1 t1, T2 t2,
        T3 t3, T4 t4, T5 t5, T6 t6) =>
        Begin(streamId, action).Add(t1).Add(t2).Add(t3).Add(t4).Add(t5).Add(t6).Run(gridSize, blockSize);

    /// <inheritdoc cref="Launch(dim3, dim3, Action{GThread})"/>
    public void Launch<T1, T2, T3, T4, T5, T6, T7>(
        dim3 gridSize, dim3 blockSize, Action<GThread, T1, T2, T3, T4, T5, T6, T7> action, T1 t1, T2 t2, T3 t3, T4 t4,
        T5 t5, T6 t6, T7 t7) =>
        LaunchAsync(gridSize, blockSize, DefaultStream, action, t1, t2, t3, t4, t5, t6, t7);

    /// <inheritdoc cref="LaunchAsync(dim3, dim3, int, Action{GThread})"/>
    public void LaunchAsync<T1, T2, T3, T4, T5, T6, T7>(
        dim3 gridSize, dim3 blockSize, int streamId, Action<GThread, T1, T2, T3, T4, T5, T6, T7> action, T1 t1, T2 t2,
        T3 t3, T4 t4, T5 t5, T6 t6, T7 t7) =>
        Begin(streamId, action).Add(t1).Add(t2).Add(t3).Add(t4).Add(t5).Add(t6).Add(t7).Run(gridSize, blockSize);

    /// <inheritdoc cref="Launch(dim3, dim3, Action{GThread})"/>
    public void Launch<T1, T2, T3, T4, T5, T6, T7, T8>(
        dim3 gridSize, dim3 blockSize, Action<GThread, T1, T2, T3, T4, T5, T6, T7, T8> action, T1 t1, T2 t2, T3 t3,
        T4 t4, T5 t5, T6 t6, T7 t7, T8 t8) =>
        LaunchAsync(gridSize, blockSize, DefaultStream, action, t1, t2, t3, t4, t5, t6, t7, t8);

    /// <inheritdoc cref="LaunchAsync(dim3, dim3, int, Action{GThread})"/>
    public void LaunchAsync<T1, T2, T3, T4, T5, T6, T7, T8>(
        dim3 gridSize, dim3 blockSize, int streamId, Action<GThread, T1, T2, T3, T4, T5, T6, T7, T8> action, T1 t1,
        T2 t2, T3 t3, T4 t4, T5 t5, T6 t6, T7 t7, T8 t8) =>
        Begin(streamId, action).Add(t1).Add(t2).Add(t3).Add(t4).Add(t5).Add(t6).Add(t7).Add(t8)
            .Run(gridSize, blockSize);

    /// <inheritdoc cref="Launch(dim3, dim3, Action{GThread})"/>
    public void Launch<T1, T2, T3, T4, T5, T6, T7, T8, T9>(
        dim3 gridSize, dim3 blockSize, Action<GThread, T1, T2, T3, T4, T5, T6, T7, T8, T9> action, T1 t1, T2 t2, T3 t3,
        T4 t4, T5 t5, T6 t6, T7 t7, T8 t8, T9 t9) =>
        LaunchAsync(gridSize, blockSize, DefaultStream, action, t1, t2, t3, t4, t5, t6, t7, t8, t9);

    /// <inheritdoc cref="LaunchAsync(dim3, dim3, int, Action{GThread})"/>
    public void LaunchAsync<T1, T2, T3, T4, T5, T6, T7, T8, T9>(
        dim3 gridSize, dim3 blockSize, int streamId, Action<GThread, T1, T2, T3, T4, T5, T6, T7, T8, T9> action, T1 t1,
        T2 t2, T3 t3, T4 t4, T5 t5, T6 t6, T7 t7, T8 t8, T9 t9) =>
        Begin(streamId, action).Add(t1).Add(t2).Add(t3).Add(t4).Add(t5).Add(t6).Add(t7).Add(t8).Add(t9)
            .Run(gridSize, blockSize);

    /// <inheritdoc cref="Launch(dim3, dim3, Action{GThread})"/>
    public void Launch<T1, T2, T3, T4, T5, T6, T7, T8, T9, T10>(
        dim3 gridSize, dim3 blockSize, Action<GThread, T1, T2, T3, T4, T5, T6, T7, T8, T9, T10> action, T1 t1, T2 t2,
        T3 t3, T4 t4, T5 t5, T6 t6, T7 t7, T8 t8, T9 t9, T10 t10) =>
        LaunchAsync(gridSize, blockSize, DefaultStream, action, t1, t2, t3, t4, t5, t6, t7, t8, t9, t10);

    /// <inheritdoc cref="LaunchAsync(dim3, dim3, int, Action{GThread})"/>
    public void LaunchAsync<T1, T2, T3, T4, T5, T6, T7, T8, T9, T10>(
        dim3 gridSize, dim3 blockSize, int streamId, Action<GThread, T1, T2, T3, T4, T5, T6, T7, T8, T9, T10> action,
        T1 t1, T2 t2, T3 t3, T4 t4, T5 t5, T6 t6, T7 t7, T8 t8, T9 t9, T10 t10) =>
        Begin(streamId, action).Add(t1).Add(t2).Add(t3).Add(t4).Add(t5).Add(t6).Add(t7).Add(t8).Add(t9).Add(t10)
            .Run(gridSize, blockSize);

    /// <inheritdoc cref="Launch(dim3, dim3, Action{GThread})"/>
    public void Launch<T1, T2, T3, T4, T5, T6, T7, T8, T9, T10, T11>(
        dim3 gridSize, dim3 blockSize, Action<GThread, T1, T2, T3, T4, T5, T6, T7, T8, T9, T10, T11> action, T1 t1,
        T2 t2, T3 t3, T4 t4, T5 t5, T6 t6, T7 t7, T8 t8, T9 t9, T10 t10, T11 t11) =>
        LaunchAsync(gridSize, blockSize, DefaultStream, action, t1, t2, t3, t4, t5, t6, t7, t8, t9, t10, t11);

    /// <inheritdoc cref="LaunchAsync(dim3, dim3, int, Action{GThread})"/>
    public void LaunchAsync<T1, T2, T3, T4, T5, T6, T7, T8, T9, T10, T11>(
        dim3 gridSize, dim3 blockSize, int streamId,
        Action<GThread, T1, T2, T3, T4, T5, T6, T7, T8, T9, T10, T11> action, T1 t1, T2 t2, T3 t3, T4 t4, T5 t5, T6 t6,
        T7 t7, T8 t8, T9 t9, T10 t10, T11 t11) =>
        Begin(streamId, action).Add(t1).Add(t2).Add(t3).Add(t4).Add(t5).Add(t6).Add(t7).Add(t8).Add(t9).Add(t10)
            .Add(t11).Run(gridSize, blockSize);

    /// <inheritdoc cref="Launch(dim3, dim3, Action{GThread})"/>
    public void Launch<T1, T2, T3, T4, T5, T6, T7, T8, T9, T10, T11, T12>(
        dim3 gridSize, dim3 blockSize, Action<GThread, T1, T2, T3, T4, T5, T6, T7, T8, T9, T10, T11, T12> action,
        T1 t1, T2 t2, T3 t3, T4 t4, T5 t5, T6 t6, T7 t7, T8 t8, T9 t9, T10 t10, T11 t11, T12 t12) =>
        LaunchAsync(gridSize, blockSize, DefaultStream, action, t1, t2, t3, t4, t5, t6, t7, t8, t9, t10, t11, t12);

    /// <inheritdoc cref="LaunchAsync(dim3, dim3, int, Action{GThread})"/>
    public void LaunchAsync<T1, T2, T3, T4, T5, T6, T7, T8, T9, T10, T11, T12>(
        dim3 gridSize, dim3 blockSize, int streamId,
        Action<GThread, T1, T2, T3, T4, T5, T6, T7, T8, T9, T10, T11, T12> action, T1 t1, T2 t2, T3 t3, T4 t4, T5 t5,
        T6 t6, T7 t7, T8 t8, T9 t9, T10 t10, T11 t11, T12 t12) =>
        Begin(streamId, action).Add(t1).Add(t2).Add(t3).Add(t4).Add(t5).Add(t6).Add(t7).Add(t8).Add(t9).Add(t10)
            .Add(t11).Add(t12).Run(gridSize, blockSize);

    /// <inheritdoc cref="Launch(dim3, dim3, Action{GThread})"/>
    public void Launch<T1, T2, T3, T4, T5, T6, T7, T8, T9, T10, T11, T12, T13>(
        dim3 gridSize, dim3 blockSize, Action<GThread, T1, T2, T3, T4, T5, T6, T7, T8, T9, T10, T11, T12, T13> action,
        T1 t1, T2 t2, T3 t3, T4 t4, T5 t5, T6 t6, T7 t7, T8 t8, T9 t9, T10 t10, T11 t11, T12 t12, T13 t13) =>
        LaunchAsync(gridSize, blockSize, DefaultStream, action, t1, t2, t3, t4, t5, t6, t7, t8, t9, t10, t11, t12, t13);

    /// <inheritdoc cref="LaunchAsync(dim3, dim3, int, Action{GThread})"/>
    public void LaunchAsync<T1, T2, T3, T4, T5, T6, T7, T8, T9, T10, T11, T12, T13>(
        dim3 gridSize, dim3 blockSize, int streamId,
        Action<GThread, T1, T2, T3, T4, T5, T6, T7, T8, T9, T10, T11, T12, T13> action, T1 t1, T2 t2, T3 t3, T4 t4,
        T5 t5, T6 t6, T7 t7, T8 t8, T9 t9, T10 t10, T11 t11, T12 t12, T13 t13) =>
        Begin(streamId, action).Add(t1).Add(t2).Add(t3).Add(t4).Add(t5).Add(t6).Add(t7).Add(t8).Add(t9).Add(t10)
            .Add(t11).Add(t12).Add(t13).Run(gridSize, blockSize);

    /// <inheritdoc cref="Launch(dim3, dim3, Action{GThread})"/>
    public void Launch<T1, T2, T3, T4, T5, T6, T7, T8, T9, T10, T11, T12, T13, T14>(
        dim3 gridSize, dim3 blockSize,
        Action<GThread, T1, T2, T3, T4, T5, T6, T7, T8, T9, T10, T11, T12, T13, T14> action, T1 t1, T2 t2, T3 t3,
        T4 t4, T5 t5, T6 t6, T7 t7, T8 t8, T9 t9, T10 t10, T11 t11, T12 t12, T13 t13, T14 t14) =>
        LaunchAsync(
            gridSize, blockSize, DefaultStream, action, t1, t2, t3, t4, t5, t6, t7, t8, t9, t10, t11, t12, t13, t14);

    /// <inheritdoc cref="LaunchAsync(dim3, dim3, int, Action{GThread})"/>
    public void LaunchAsync<T1, T2, T3, T4, T5, T6, T7, T8, T9, T10, T11, T12, T13, T14>(
        dim3 gridSize, dim3 blockSize, int streamId,
        Action<GThread, T1, T2, T3, T4, T5, T6, T7, T8, T9, T10, T11, T12, T13, T14> action, T1 t1, T2 t2, T3 t3,
        T4 t4, T5 t5, T6 t6, T7 t7, T8 t8, T9 t9, T10 t10, T11 t11, T12 t12, T13 t13, T14 t14) =>
        Begin(streamId, action).Add(t1).Add(t2).Add(t3).Add(t4).Add(t5).Add(t6).Add(t7).Add(t8).Add(t9).Add(t10)
            .Add(t11).Add(t12).Add(t13).Add(t14).Run(gridSize, blockSize);

    /// <inheritdoc cref="Launch(dim3, dim3, Action{GThread})"/>
    public void Launch<T1, T2, T3, T4, T5, T6, T7, T8, T9, T10, T11, T12, T13, T14, T15>(
        dim3 gridSize, dim3 blockSize,
        Action<GThread, T1, T2, T3, T4, T5, T6, T7, T8, T9, T10, T11, T12, T13, T14, T15> action, T1 t1, T2 t2, T3 t3,
        T4 t4, T5 t5, T6 t6, T7 t7, T8 t8, T9 t9, T10 t10, T11 t11, T12 t12, T13 t13, T14 t14, T15 t15) =>
        LaunchAsync(
            gridSize, blockSize, DefaultStream, action, t1, t2, t3, t4, t5, t6, t7, t8, t9, t10, t11, t12, t13, t14,
            t15);

    /// <inheritdoc cref="LaunchAsync(dim3, dim3, int, Action{GThread})"/>
    public void LaunchAsync<T1, T2, T3, T4, T5, T6, T7, T8, T9, T10, T11, T12, T13, T14, T15>(
        dim3 gridSize, dim3 blockSize, int streamId,
        Action<GThread, T1, T2, T3, T4, T5, T6, T7, T8, T9, T10, T11, T12, T13, T14, T15> action, T1 t1, T2 t2, T3 t3,
        T4 t4, T5 t5, T6 t6, T7 t7, T8 t8, T9 t9, T10 t10, T11 t11, T12 t12, T13 t13, T14 t14, T15 t15) =>
        Begin(streamId, action).Add(t1).Add(t2).Add(t3).Add(t4).Add(t5).Add(t6).Add(t7).Add(t8).Add(t9).Add(t10)
            .Add(t11).Add(t12).Add(t13).Add(t14).Add(t15).Run(gridSize, blockSize);
}
