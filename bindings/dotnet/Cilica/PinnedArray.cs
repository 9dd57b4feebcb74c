namespace Cilica;

/// <summary>An array in host memory that a device can copy from and to at full speed while the host goes on.</summary>
/// <remarks>Queue such copies with the <c>Copy</c> methods of a device or a stream.</remarks>
/// <typeparam name="T">A type that holds no references.</typeparam>
public sealed unsafe class PinnedArray<T> : IDisposable where T : struct
{
    private readonly PinnedMemory memory;
    private readonly bool isSlice;
    private volatile bool isDisposed;

    internal PinnedArray(PinnedMemory memory, long byteOffset, long length, bool isSlice)
    {
        this.memory = memory;
        this.isSlice = isSlice;
        ByteOffset = byteOffset;
        LongLength = length;
    }

    /// <summary>The device for which the memory is pinned. Copies with any other device are waited for.</summary>
    public Device Device => memory.Device;

    /// <inheritdoc cref="DeviceArray{T}.Length"/>
    public int Length => checked((int)LongLength);

    /// <inheritdoc cref="DeviceArray{T}.LongLength"/>
    public long LongLength { get; }

    internal PinnedMemory Memory =>
        isDisposed || memory.Value == 0 ? throw new ObjectDisposedException(nameof(PinnedArray<>)) : memory;

    internal long ByteOffset { get; }

    private T* Data => (T*)((byte*)Memory.Pointer + ByteOffset);

    /// <summary>An element.</summary>
    public T this[long index]
    {
        get
        {
            T value = *At(index);
            GC.KeepAlive(this);
            return value;
        }
        set
        {
            *At(index) = value;
            GC.KeepAlive(this);
        }
    }

#if NET
    /// <summary>The elements, until the array is disposed.</summary>
    /// <remarks>The garbage collector cannot see the span, so only <see cref="Dispose"/> then frees them.</remarks>
    public Span<T> AsSpan()
    {
        memory.KeepUntilDisposed();
        return new Span<T>(Data, Length);
    }
#endif

    /// <summary>A part of this array, in the same memory. It needs no disposing.</summary>
    /// <exception cref="ArgumentException">The part does not lie inside the array.</exception>
    public PinnedArray<T> Slice(long start, long length)
    {
        Require.Range("slice", "pinned", LongLength, start, length);
        return new(Memory, ByteOffset + start * sizeof(T), length, isSlice: true);
    }

    /// <summary>Copies the elements to a new array. This does not wait for queued copies.</summary>
    public T[] ToArray()
    {
        var result = new T[Length];
        CopyTo(result);
        return result;
    }

    /// <summary>Copies every element to the start of an array. This does not wait for queued copies.</summary>
    public void CopyTo(T[] destination)
    {
        Require.Range("copy", "host", Require.NotNull(destination, nameof(destination)).Length, 0, LongLength);
        fixed (T* data = destination)
            Move(Data, data, Length);
        GC.KeepAlive(this);
    }

    /// <summary>Copies every element of an array to the start of this one, which must be long enough.</summary>
    public void CopyFrom(T[] source)
    {
        Require.Range("copy", "pinned", LongLength, 0, Require.NotNull(source, nameof(source)).Length);
        fixed (T* data = source)
            Move(data, Data, source.Length);
        GC.KeepAlive(this);
    }

    /// <summary>Frees the memory, once the copies that use it have finished. Never throws.</summary>
    /// <remarks>Disposing a slice ends that slice alone.</remarks>
    public void Dispose()
    {
        isDisposed = true;
        if (!isSlice)
            memory.Dispose();
    }

    private static void Move(T* from, T* to, int count)
    {
#if NET45
        for (int index = 0; index < count; index++)
            to[index] = from[index];
#else
        Buffer.MemoryCopy(from, to, (long)count * sizeof(T), (long)count * sizeof(T));
#endif
    }

    private T* At(long index) => (ulong)index < (ulong)LongLength
        ? Data + index
        : throw new ArgumentOutOfRangeException(nameof(index), index, $"The array has {LongLength} elements.");
}
