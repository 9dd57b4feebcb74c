// Each has the one field that Runtime.AsDeviceArray fills in.
namespace Cilica;

public sealed class DeviceArray<T>
{
    readonly T[] elements = null!;

    public int Length => elements.Length;

    public long LongLength => elements.Length;

    public ref T this[int index] => ref elements[index];
}

public sealed class DeviceArray2D<T>
{
    readonly T[,] elements = null!;

    public int Length => elements.Length;

    public long LongLength => elements.Length;

    public ref T this[int i, int j] => ref elements[i, j];

    public int GetLength(int dimension) => elements.GetLength(dimension);
}

public sealed class DeviceArray3D<T>
{
    readonly T[,,] elements = null!;

    public int Length => elements.Length;

    public long LongLength => elements.Length;

    public ref T this[int i, int j, int k] => ref elements[i, j, k];

    public int GetLength(int dimension) => elements.GetLength(dimension);
}
