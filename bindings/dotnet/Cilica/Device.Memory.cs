namespace Cilica;

public sealed unsafe partial class Device
{
    /// <summary>Makes an array of zeros on this device.</summary>
    /// <typeparam name="T">A type that holds no references.</typeparam>
    /// <exception cref="DeviceOutOfMemoryException">The array does not fit.</exception>
    public DeviceArray<T> Allocate<T>(long length) where T : struct =>
        new(DeviceMemory.Allocate(this, Layout<T>.Instance, new Shape(length)));

    /// <inheritdoc cref="Allocate{T}(long)"/>
    public DeviceArray2D<T> Allocate<T>(int length0, int length1) where T : struct =>
        new(DeviceMemory.Allocate(this, Layout<T>.Instance, new Shape(length0, length1)));

    /// <inheritdoc cref="Allocate{T}(long)"/>
    public DeviceArray3D<T> Allocate<T>(int length0, int length1, int length2) where T : struct =>
        new(DeviceMemory.Allocate(this, Layout<T>.Instance, new Shape(length0, length1, length2)));

    /// <summary>Copies an array to this device.</summary>
    /// <typeparam name="T">A type that holds no references.</typeparam>
    /// <exception cref="DeviceOutOfMemoryException">The array does not fit.</exception>
    public DeviceArray<T> Upload<T>(T[] source) where T : struct => new(UploadAnyRank<T>(source));

    /// <inheritdoc cref="Upload{T}(T[])"/>
    public DeviceArray2D<T> Upload<T>(T[,] source) where T : struct => new(UploadAnyRank<T>(source));

    /// <inheritdoc cref="Upload{T}(T[])"/>
    public DeviceArray3D<T> Upload<T>(T[,,] source) where T : struct => new(UploadAnyRank<T>(source));

#if NET
    /// <inheritdoc cref="Upload{T}(T[])"/>
    public DeviceArray<T> Upload<T>(ReadOnlySpan<T> source) where T : struct
    {
        fixed (T* data = source)
            return new(DeviceMemory.Upload(this, Layout<T>.Instance, new Shape(source.Length), data));
    }
#endif

    /// <summary>Makes an array of zeros in host memory that is pinned for this device's copies.</summary>
    /// <typeparam name="T">A type that holds no references.</typeparam>
    /// <exception cref="DeviceOutOfMemoryException">So much memory cannot be pinned.</exception>
    public PinnedArray<T> AllocatePinned<T>(long length) where T : struct =>
        new Shape(length).TryGetBytes(Layout<T>.Instance, out long bytes)
            ? new(PinnedMemory.Allocate(this, bytes), 0, length, isSlice: false)
            : throw new DeviceOutOfMemoryException($"That array of {typeof(T).Name} is too large for any host.");

    private DeviceMemory UploadAnyRank<T>(Array source) =>
        DeviceMemory.Upload(this, Layout<T>.Instance, Require.NotNull(source, nameof(source)));
}
