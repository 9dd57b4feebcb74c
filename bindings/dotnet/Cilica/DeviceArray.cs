using Cilica.Emulation;

namespace Cilica;

/// <summary>An array in a device's memory. Kernels index it, and the host copies to and from it.</summary>
/// <remarks>Copies to and from the host wait for the kernels launched before them, and throw their faults.</remarks>
/// <typeparam name="T">A type that holds no references.</typeparam>
public sealed unsafe partial class DeviceArray<T> : IDisposable, IDeviceArray where T : struct
{
    private readonly DeviceMemory memory;

    internal DeviceArray(DeviceMemory memory) => this.memory = memory;

    /// <summary>The device that holds the array.</summary>
    public Device Device => memory.Device;

    /// <summary>The number of elements.</summary>
    /// <exception cref="OverflowException">There are more than <see cref="int.MaxValue"/>.</exception>
    public int Length => checked((int)LongLength);

    /// <summary>The number of elements.</summary>
    public long LongLength => memory.Shape.Length0;

    internal DeviceMemory Memory => memory;

    DeviceMemory IDeviceArray.Memory => memory;

    /// <summary>An element. For use inside kernels.</summary>
    public ref T this[int index] => ref KernelThread.Element<T>(memory, index);

    /// <summary>A part of this array, in the same memory. Kernels can call this too.</summary>
    /// <remarks>
    /// A slice keeps the memory from the garbage collector, and needs no disposing. It ends when the array that was
    /// allocated is disposed.
    /// </remarks>
    /// <exception cref="ArgumentException">The part does not lie inside the array.</exception>
    public DeviceArray<T> Slice(int start, int length) => Slice((long)start, length);

    /// <inheritdoc cref="Slice(int, int)"/>
    public DeviceArray<T> Slice(long start, long length)
    {
        Require.Range("slice", "device", LongLength, start, length);
        return new(memory.View(memory.Layout, new Shape(length), start * memory.Layout.Size));
    }

    /// <summary>The elements from one to the end, in the same memory. Kernels can call this too.</summary>
    /// <inheritdoc cref="Slice(int, int)"/>
    public DeviceArray<T> Slice(int start) => Slice(start, LongLength - start);

    /// <summary>The same memory as rows and columns, which must hold every element.</summary>
    /// <remarks>Like a slice, the result needs no disposing.</remarks>
    public DeviceArray2D<T> Reshape(int length0, int length1) => new(memory.Reshape(new Shape(length0, length1)));

    /// <summary>The same memory in three dimensions, which must hold every element.</summary>
    /// <remarks>Like a slice, the result needs no disposing.</remarks>
    public DeviceArray3D<T> Reshape(int length0, int length1, int length2) =>
        new(memory.Reshape(new Shape(length0, length1, length2)));

    /// <summary>The same bytes as elements of another type, of which there must be a whole number.</summary>
    /// <remarks>Like a slice, the result needs no disposing.</remarks>
    public DeviceArray<TOther> Reinterpret<TOther>() where TOther : struct
    {
        Layout other = Layout<TOther>.Instance;
        long bytes = LongLength * memory.Layout.Size;
        return bytes % other.Size == 0
            ? new(memory.View(other, new Shape(bytes / other.Size), 0))
            : throw new ArgumentException($"The array's {bytes} bytes are not a whole number of {other.Type.Name}.");
    }

    /// <summary>Copies the elements to a new array.</summary>
    public T[] ToArray()
    {
#if NET
        T[] result = GC.AllocateUninitializedArray<T>(Length);
#else
        var result = new T[Length];
#endif
        CopyTo(result);
        return result;
    }

    /// <summary>Copies every element to the start of an array, which must be long enough.</summary>
    public void CopyTo(T[] destination) => CopyTo(0, destination, 0, LongLength);

    /// <summary>Copies a range of elements to an array.</summary>
    public void CopyTo(long sourceIndex, T[] destination, long destinationIndex, long count) =>
        memory.Read(Require.NotNull(destination, nameof(destination)), destinationIndex, sourceIndex, count);

    /// <summary>Copies every element to the start of an array on this device or another.</summary>
    /// <remarks>The destination must be long enough, and may overlap this array.</remarks>
    public void CopyTo(DeviceArray<T> destination) => Device.Copy(this, destination);

    /// <summary>Copies every element of an array to the start of this one, which must be long enough.</summary>
    public void CopyFrom(T[] source) => CopyFrom(Require.NotNull(source, nameof(source)), 0, 0, source.LongLength);

    /// <summary>Copies a range of elements from an array.</summary>
    public void CopyFrom(T[] source, long sourceIndex, long destinationIndex, long count) =>
        memory.Write(Require.NotNull(source, nameof(source)), sourceIndex, destinationIndex, count);

#if NET
    /// <summary>Copies every element to the start of a span, which must be long enough.</summary>
    public void CopyTo(Span<T> destination)
    {
        Require.Range("copy", "host", destination.Length, 0, LongLength);
        fixed (T* data = destination)
            memory.Read(data, 0, LongLength);
    }

    /// <summary>Copies every element of a span to the start of this array, which must be long enough.</summary>
    public void CopyFrom(ReadOnlySpan<T> source)
    {
        fixed (T* data = source)
            memory.Write(data, 0, source.Length);
    }
#endif

    /// <summary>Sets every element to zero.</summary>
    public void Clear() => memory.Clear(0, LongLength);

    /// <summary>Frees the memory, once the kernels that use it have finished. Never throws.</summary>
    /// <remarks>Disposing a slice or another view ends that view alone.</remarks>
    public void Dispose() => memory.Dispose();
}
