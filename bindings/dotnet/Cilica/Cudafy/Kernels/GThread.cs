using Cilica;

namespace Cudafy;

/// <summary>The running thread. A kernel may declare one such parameter, which its caller does not pass.</summary>
public partial class GThread
{
    internal GThread() { }

    /// <inheritdoc cref="Block.ThreadIndex"/>
    public dim3 threadIdx => dim3.From(Block.ThreadIndex);

    /// <inheritdoc cref="Block.Index"/>
    public dim3 blockIdx => dim3.From(Block.Index);

    /// <inheritdoc cref="Block.Size"/>
    public dim3 blockDim => dim3.From(Block.Size);

    /// <inheritdoc cref="Grid.BlockCount"/>
    public dim3 gridDim => dim3.From(Grid.BlockCount);

    /// <inheritdoc cref="Warp.Size"/>
    public int warpSize => Warp.Size;

    /// <inheritdoc cref="Block.Barrier"/>
    public void SyncThreads() => Block.Barrier();

    /// <inheritdoc cref="Block.BarrierCount"/>
    public int SyncThreadsCount(bool predicate) => Block.BarrierCount(predicate);

    /// <inheritdoc cref="Warp.Any"/>
    public bool Any(bool predicate) => Warp.Any(predicate);

    /// <inheritdoc cref="Warp.All"/>
    public bool All(bool predicate) => Warp.All(predicate);

    /// <inheritdoc cref="Warp.Ballot"/>
    public int Ballot(bool predicate) => (int)Warp.Ballot(predicate);

    /// <inheritdoc cref="Block.AllocateShared{T}(int)"/>
    public T[] AllocateShared<T>(string varName, int x) => (T[])Block.AllocateShared<T>(varName, new Shape(x));

    /// <inheritdoc cref="Block.AllocateShared{T}(int, int)"/>
    public T[,] AllocateShared<T>(string varName, int x, int y) =>
        (T[,])Block.AllocateShared<T>(varName, new Shape(x, y));

    /// <inheritdoc cref="Block.AllocateShared{T}(int, int, int)"/>
    public T[,,] AllocateShared<T>(string varName, int x, int y, int z) =>
        (T[,,])Block.AllocateShared<T>(varName, new Shape(x, y, z));

    /// <inheritdoc cref="Grid.Index"/>
    public int get_global_id(int dimension) => Select(Grid.Index, dimension, 0);

    /// <inheritdoc cref="Block.ThreadIndex"/>
    public int get_local_id(int dimension) => Select(Block.ThreadIndex, dimension, 0);

    /// <inheritdoc cref="Block.Index"/>
    public int get_group_id(int dimension) => Select(Block.Index, dimension, 0);

    /// <inheritdoc cref="Grid.Size"/>
    public int get_global_size(int dimension) => Select(Grid.Size, dimension, 1);

    /// <inheritdoc cref="Block.Size"/>
    public int get_local_size(int dimension) => Select(Block.Size, dimension, 1);

    /// <inheritdoc cref="Grid.BlockCount"/>
    public int get_num_groups(int dimension) => Select(Grid.BlockCount, dimension, 1);

    private static int Select(Dim3 value, int dimension, int otherwise) =>
        dimension switch { 0 => value.X, 1 => value.Y, 2 => value.Z, _ => otherwise };
}
