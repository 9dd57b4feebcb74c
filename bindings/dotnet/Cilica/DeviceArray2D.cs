using Cilica.Emulation;

namespace Cilica;

/// <summary>An array of two dimensions in a device's memory, laid out as <c>T[,]</c> is.</summary>
/// <remarks>Copies to and from the host wait for the kernels launched before them, and throw their faults.</remarks>
/// <typeparam name="T">A type that holds no references.</typeparam>
public sealed class DeviceArray2D<T> : IDisposable, IDeviceArray where T : struct
{
    private readonly DeviceMemory memory;

    internal DeviceArray2D(DeviceMemory memory) => this.memory = memory;

    /// <inheritdoc cref="DeviceArray{T}.Device"/>
    public Device Device => memory.Device;

    /// <inheritdoc cref="DeviceArray{T}.Length"/>
    public int Length => checked((int)LongLength);

    /// <inheritdoc cref="DeviceArray{T}.LongLength"/>
    public long LongLength => memory.Shape.Count;

    DeviceMemory IDeviceArray.Memory => memory;

    /// <summary>An element. For use inside kernels.</summary>
    public ref T this[int i, int j] => ref KernelThread.Element<T>(memory, i, j);

    /// <summary>The length of one dimension, counted from 0.</summary>
    public int GetLength(int dimension) => memory.Shape.GetLength(dimension);

    /// <summary>The same memory in one dimension, row after row, for slices, spans and copies on streams.</summary>
    /// <remarks>The result needs no disposing. Kernels can call this too.</remarks>
    public DeviceArray<T> Flatten() => new(memory.Reshape(new Shape(LongLength)));

    /// <inheritdoc cref="DeviceArray{T}.ToArray"/>
    public T[,] ToArray()
    {
        var result = new T[GetLength(0), GetLength(1)];
        CopyTo(result);
        return result;
    }

    /// <summary>Copies every element to an array of the same shape.</summary>
    public void CopyTo(T[,] destination) =>
        memory.Read(memory.Shape.RequireSame(destination, nameof(destination)), 0, 0, LongLength);

    /// <summary>Copies every element from an array of the same shape.</summary>
    public void CopyFrom(T[,] source) =>
        memory.Write(memory.Shape.RequireSame(source, nameof(source)), 0, 0, LongLength);

    /// <inheritdoc cref="DeviceArray{T}.Clear"/>
    public void Clear() => memory.Clear(0, LongLength);

    /// <inheritdoc cref="DeviceArray{T}.Dispose"/>
    public void Dispose() => memory.Dispose();
}
