using System;
using Cilica.Corelib;

namespace Cilica;

// Each has the one field that Runtime.AsDeviceArray fills in.
public sealed unsafe class DeviceArray<T>
{
    readonly T[] elements = null!;

    public int Length => elements.Length;

    public long LongLength => elements.Length;

    public ref T this[int index] => ref elements[index];

    public DeviceArray<T> Slice(int start) => Slice(start, (long)Length - start);

    public DeviceArray<T> Slice(int start, int length) => Slice((long)start, length);

    public DeviceArray<T> Slice(long start, long length)
    {
        if (start < 0 || length < 0 || length > Length - start)
            throw new ArgumentException("The slice does not fit the device array.");
        return Over((T*)RawArray.Of(elements).Data + start, (int)length);
    }

    internal static DeviceArray<T> Over(void* data, int length) =>
        Runtime.AsDeviceArray<T[], DeviceArray<T>>(new RawArray(data, length).As<T[]>());
}

public sealed unsafe class DeviceArray2D<T>
{
    readonly T[,] elements = null!;

    public int Length => elements.Length;

    public long LongLength => elements.Length;

    public ref T this[int i, int j] => ref elements[i, j];

    public int GetLength(int dimension) => elements.GetLength(dimension);

    public DeviceArray<T> Flatten() => DeviceArray<T>.Over(RawArray.Of(elements).Data, Length);
}

public sealed unsafe class DeviceArray3D<T>
{
    readonly T[,,] elements = null!;

    public int Length => elements.Length;

    public long LongLength => elements.Length;

    public ref T this[int i, int j, int k] => ref elements[i, j, k];

    public int GetLength(int dimension) => elements.GetLength(dimension);

    public DeviceArray<T> Flatten() => DeviceArray<T>.Over(RawArray.Of(elements).Data, Length);
}
