using Cilica;

namespace Cudafy;

public sealed class dim3
{
    readonly Dim3 size;

    internal dim3(Dim3 size) => this.size = size;

    public dim3(int x) => size = new Dim3(x);

    public dim3(int x, int y) => size = new Dim3(x, y);

    public dim3(long x, long y, long z) => size = new Dim3((int)x, (int)y, (int)z);

    public int x => size.X;
    public int y => size.Y;
    public int z => size.Z;

    public static implicit operator dim3(int x) => new(x);
}

public sealed class GThread
{
    internal GThread()
    {
    }

    public dim3 threadIdx => new(Block.ThreadIndex);
    public dim3 blockIdx => new(Block.Index);
    public dim3 blockDim => new(Block.Size);
    public dim3 gridDim => new(Grid.BlockCount);
    public int warpSize => Warp.Size;

    public void SyncThreads() => Block.Barrier();
    public int SyncThreadsCount(bool predicate) => Block.BarrierCount(predicate);
    public bool Any(bool predicate) => Warp.Any(predicate);
    public bool All(bool predicate) => Warp.All(predicate);
    public int Ballot(bool predicate) => (int)Warp.Ballot(predicate);

    // CUDAfy declares a variable where the call stands, so a helper that is called twice sees one array.
    public T[] AllocateShared<T>(string name, int x) => Block.Shared<T>(true, x).As<T[]>();
    public T[,] AllocateShared<T>(string name, int x, int y) => Block.Shared<T>(true, x, y).As<T[,]>();
    public T[,,] AllocateShared<T>(string name, int x, int y, int z) => Block.Shared<T>(true, x, y, z).As<T[,,]>();

    public int get_global_id(int dimension) => Along(Grid.Index, dimension, 0);
    public int get_local_id(int dimension) => Along(Block.ThreadIndex, dimension, 0);
    public int get_group_id(int dimension) => Along(Block.Index, dimension, 0);
    public int get_global_size(int dimension) => Along(Grid.Size, dimension, 1);
    public int get_local_size(int dimension) => Along(Block.Size, dimension, 1);
    public int get_num_groups(int dimension) => Along(Grid.BlockCount, dimension, 1);

    static int Along(Dim3 value, int dimension, int otherwise) =>
        dimension == 0 ? value.X : dimension == 1 ? value.Y : dimension == 2 ? value.Z : otherwise;
}
