namespace Cilica;

/// <summary>An array in a device's memory. Kernels index it, and the host copies to and from it.</summary>
/// <remarks>Copies wait for the kernels launched before them, and throw those kernels' faults.</remarks>
/// <typeparam name="T">A type that holds no references.</typeparam>
public sealed class DeviceArray<T> : IDisposable, IDeviceArray where T : struct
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

    DeviceMemory IDeviceArray.Memory => memory;

    /// <summary>An element. For use inside kernels.</summary>
    public ref T this[int index] => throw new InvalidOperationException(
        "A DeviceArray can be indexed only inside a kernel. On the host, use ToArray, CopyTo or CopyFrom.");

    /// <summary>Copies the elements to a new array.</summary>
    public T[] ToArray()
    {
        var result = new T[Length];
        CopyTo(result);
        return result;
    }

    /// <summary>Copies every element to the start of an array, which must be long enough.</summary>
    public void CopyTo(T[] destination) => CopyTo(0, destination, 0, LongLength);

    /// <summary>Copies a range of elements to an array.</summary>
    public void CopyTo(long sourceIndex, T[] destination, long destinationIndex, long count) => memory.Read(
        destination ?? throw new ArgumentNullException(nameof(destination)), destinationIndex, sourceIndex, count);

    /// <summary>Copies every element of an array to the start of this one, which must be long enough.</summary>
    public void CopyFrom(T[] source) =>
        CopyFrom(source ?? throw new ArgumentNullException(nameof(source)), 0, 0, source.LongLength);

    /// <summary>Copies a range of elements from an array.</summary>
    public void CopyFrom(T[] source, long sourceIndex, long destinationIndex, long count) => memory.Write(
        source ?? throw new ArgumentNullException(nameof(source)), sourceIndex, destinationIndex, count);

    /// <summary>Frees the memory, once the kernels that use it have finished. Never throws.</summary>
    public void Dispose() => memory.Dispose();
}
