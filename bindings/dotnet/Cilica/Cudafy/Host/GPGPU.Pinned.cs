using Cilica;

namespace Cudafy.Host;

public abstract partial class GPGPU
{
    private readonly HashSet<IntPtr> pinned = [];

    /// <summary>Always true.</summary>
    public bool SupportsSmartCopy => true;

    /// <summary>Whether <see cref="EnableSmartCopy"/> was called last. Smart copies work either way.</summary>
    public bool IsSmartCopyEnabled { get; private set; }

    /// <summary>Copies a range of elements from an array to unmanaged memory.</summary>
    public static void CopyOnHost<T>(T[] source, int srcOffset, IntPtr destination, int dstOffset, int count) =>
        HostMemory.Write<T>(destination, dstOffset, source, srcOffset, count);

    /// <inheritdoc cref="CopyOnHost{T}(T[], int, IntPtr, int, int)"/>
    public static void CopyOnHost<T>(T[,] source, int srcOffset, IntPtr destination, int dstOffset, int count) =>
        HostMemory.Write<T>(destination, dstOffset, source, srcOffset, count);

    /// <inheritdoc cref="CopyOnHost{T}(T[], int, IntPtr, int, int)"/>
    public static void CopyOnHost<T>(T[,,] source, int srcOffset, IntPtr destination, int dstOffset, int count) =>
        HostMemory.Write<T>(destination, dstOffset, source, srcOffset, count);

    /// <summary>Copies a range of elements from unmanaged memory to an array.</summary>
    public static void CopyOnHost<T>(IntPtr source, int srcOffset, T[] destination, int dstOffset, int count) =>
        HostMemory.Read<T>(source, srcOffset, destination, dstOffset, count);

    /// <inheritdoc cref="CopyOnHost{T}(IntPtr, int, T[], int, int)"/>
    public static void CopyOnHost<T>(IntPtr source, int srcOffset, T[,] destination, int dstOffset, int count) =>
        HostMemory.Read<T>(source, srcOffset, destination, dstOffset, count);

    /// <inheritdoc cref="CopyOnHost{T}(IntPtr, int, T[], int, int)"/>
    public static void CopyOnHost<T>(IntPtr source, int srcOffset, T[,,] destination, int dstOffset, int count) =>
        HostMemory.Read<T>(source, srcOffset, destination, dstOffset, count);

    /// <summary>Allocates zeroed host memory, which the device can copy while the host goes on.</summary>
    public IntPtr HostAllocate<T>(int x) => HostAllocate<T>(x, 1, 1);

    /// <inheritdoc cref="HostAllocate{T}(int)"/>
    public IntPtr HostAllocate<T>(int x, int y) => HostAllocate<T>(x, y, 1);

    /// <inheritdoc cref="HostAllocate{T}(int)"/>
    public IntPtr HostAllocate<T>(int x, int y, int z)
    {
        IntPtr pointer = Errors.Guard(() => HostMemory.Allocate(Device, Layout<T>.Instance, new Shape(x, y, z)));
        lock (gate)
            pinned.Add(pointer);
        return pointer;
    }

    /// <summary>Frees host memory, once the copies that use it have finished.</summary>
    public void HostFree(IntPtr ptr)
    {
        lock (gate)
        {
            if (!pinned.Remove(ptr))
                throw new CudafyHostException("The pointer is not from this object's HostAllocate, or has been freed.");
            HostMemory.Free(ptr);
        }
    }

    /// <summary>Frees all host memory allocated through this object.</summary>
    public void HostFreeAll()
    {
        lock (gate)
        {
            foreach (IntPtr pointer in pinned)
                HostMemory.Free(pointer);
            pinned.Clear();
        }
    }

    /// <summary>Sets <see cref="IsSmartCopyEnabled"/>.</summary>
    public void EnableSmartCopy() => IsSmartCopyEnabled = true;

    /// <summary>Clears <see cref="IsSmartCopyEnabled"/>.</summary>
    public void DisableSmartCopy() => IsSmartCopyEnabled = false;

    /// <summary>Copies a range of elements from unmanaged memory.</summary>
    public void CopyToDevice<T>(IntPtr hostArray, int hostOffset, T[] devArray, int devOffset, int count) =>
        Upload(hostArray, hostOffset, MemoryOf(devArray), devOffset, count, null);

    /// <inheritdoc cref="CopyToDevice{T}(IntPtr, int, T[], int, int)"/>
    public void CopyToDevice<T>(IntPtr hostArray, int hostOffset, T[,] devArray, int devOffset, int count) =>
        Upload(hostArray, hostOffset, MemoryOf(devArray), devOffset, count, null);

    /// <inheritdoc cref="CopyToDevice{T}(IntPtr, int, T[], int, int)"/>
    public void CopyToDevice<T>(IntPtr hostArray, int hostOffset, T[,,] devArray, int devOffset, int count) =>
        Upload(hostArray, hostOffset, MemoryOf(devArray), devOffset, count, null);

    /// <summary>Waits for the kernels launched, then copies a range of elements to unmanaged memory.</summary>
    public void CopyFromDevice<T>(T[] devArray, int devOffset, IntPtr hostArray, int hostOffset, int count) =>
        Download(MemoryOf(devArray), devOffset, hostArray, hostOffset, count, null);

    /// <inheritdoc cref="CopyFromDevice{T}(T[], int, IntPtr, int, int)"/>
    public void CopyFromDevice<T>(T[,] devArray, int devOffset, IntPtr hostArray, int hostOffset, int count) =>
        Download(MemoryOf(devArray), devOffset, hostArray, hostOffset, count, null);

    /// <inheritdoc cref="CopyFromDevice{T}(T[], int, IntPtr, int, int)"/>
    public void CopyFromDevice<T>(T[,,] devArray, int devOffset, IntPtr hostArray, int hostOffset, int count) =>
        Download(MemoryOf(devArray), devOffset, hostArray, hostOffset, count, null);

    /// <summary>Queues a copy from the memory of HostAllocate. From other memory, it is done on return.</summary>
    public void CopyToDeviceAsync<T>(
        IntPtr hostArray, int hostOffset, T[] devArray, int devOffset, int count, int streamId = 0) =>
        Upload(hostArray, hostOffset, MemoryOf(devArray), devOffset, count, streamId);

    /// <inheritdoc cref="CopyToDeviceAsync{T}(IntPtr, int, T[], int, int, int)"/>
    public void CopyToDeviceAsync<T>(
        IntPtr hostArray, int hostOffset, T[,] devArray, int devOffset, int count, int streamId = 0) =>
        Upload(hostArray, hostOffset, MemoryOf(devArray), devOffset, count, streamId);

    /// <inheritdoc cref="CopyToDeviceAsync{T}(IntPtr, int, T[], int, int, int)"/>
    public void CopyToDeviceAsync<T>(
        IntPtr hostArray, int hostOffset, T[,,] devArray, int devOffset, int count, int streamId = 0) =>
        Upload(hostArray, hostOffset, MemoryOf(devArray), devOffset, count, streamId);

    /// <inheritdoc cref="CopyToDeviceAsync{T}(IntPtr, int, T[], int, int, int)"/>
    public void CopyToDeviceAsync<T>(
        IntPtr hostArray, int hostOffset, DevicePtrEx devArray, int devOffset, int count, int streamId = 0) =>
        Upload(hostArray, hostOffset, MemoryOf<T>(devArray), devOffset, count, streamId);

    /// <summary>Queues a copy to the memory of HostAllocate. To other memory, it is done on return.</summary>
    public void CopyFromDeviceAsync<T>(
        T[] devArray, int devOffset, IntPtr hostArray, int hostOffset, int count, int streamId = 0) =>
        Download(MemoryOf(devArray), devOffset, hostArray, hostOffset, count, streamId);

    /// <inheritdoc cref="CopyFromDeviceAsync{T}(T[], int, IntPtr, int, int, int)"/>
    public void CopyFromDeviceAsync<T>(
        T[,] devArray, int devOffset, IntPtr hostArray, int hostOffset, int count, int streamId = 0) =>
        Download(MemoryOf(devArray), devOffset, hostArray, hostOffset, count, streamId);

    /// <inheritdoc cref="CopyFromDeviceAsync{T}(T[], int, IntPtr, int, int, int)"/>
    public void CopyFromDeviceAsync<T>(
        T[,,] devArray, int devOffset, IntPtr hostArray, int hostOffset, int count, int streamId = 0) =>
        Download(MemoryOf(devArray), devOffset, hostArray, hostOffset, count, streamId);

    /// <inheritdoc cref="CopyFromDeviceAsync{T}(T[], int, IntPtr, int, int, int)"/>
    public void CopyFromDeviceAsync<T>(
        DevicePtrEx devArray, int devOffset, IntPtr hostArray, int hostOffset, int count, int streamId = 0) =>
        Download(MemoryOf<T>(devArray), devOffset, hostArray, hostOffset, count, streamId);

    /// <summary>Copies after the earlier work of a stream, and is done on return. The staging post is unused.</summary>
    public void CopyToDeviceAsync<T>(
        T[] hostArray, int hostOffset, T[] devArray, int devOffset, int count, int streamId = 0,
        IntPtr stagingPost = default) =>
        Write(hostArray, hostOffset, MemoryOf(devArray), devOffset, count, streamId);

    /// <inheritdoc cref="CopyToDeviceAsync{T}(T[], int, T[], int, int, int, IntPtr)"/>
    public void CopyToDeviceAsync<T>(
        T[,] hostArray, int hostOffset, T[,] devArray, int devOffset, int count, int streamId = 0,
        IntPtr stagingPost = default) =>
        Write(hostArray, hostOffset, MemoryOf(devArray), devOffset, count, streamId);

    /// <inheritdoc cref="CopyToDeviceAsync{T}(T[], int, T[], int, int, int, IntPtr)"/>
    public void CopyToDeviceAsync<T>(
        T[,,] hostArray, int hostOffset, T[,,] devArray, int devOffset, int count, int streamId = 0,
        IntPtr stagingPost = default) =>
        Write(hostArray, hostOffset, MemoryOf(devArray), devOffset, count, streamId);

    /// <inheritdoc cref="CopyToDeviceAsync{T}(T[], int, T[], int, int, int, IntPtr)"/>
    public void CopyFromDeviceAsync<T>(
        T[] devArray, int devOffset, T[] hostArray, int hostOffset, int count, int streamId = 0,
        IntPtr stagingPost = default) =>
        Read(MemoryOf(devArray), devOffset, hostArray, hostOffset, count, streamId);

    /// <inheritdoc cref="CopyToDeviceAsync{T}(T[], int, T[], int, int, int, IntPtr)"/>
    public void CopyFromDeviceAsync<T>(
        T[,] devArray, int devOffset, T[,] hostArray, int hostOffset, int count, int streamId = 0,
        IntPtr stagingPost = default) =>
        Read(MemoryOf(devArray), devOffset, hostArray, hostOffset, count, streamId);

    /// <inheritdoc cref="CopyToDeviceAsync{T}(T[], int, T[], int, int, int, IntPtr)"/>
    public void CopyFromDeviceAsync<T>(
        T[,,] devArray, int devOffset, T[,,] hostArray, int hostOffset, int count, int streamId = 0,
        IntPtr stagingPost = default) =>
        Read(MemoryOf(devArray), devOffset, hostArray, hostOffset, count, streamId);

    // Without a stream, these two block.
    private unsafe void Upload(IntPtr host, int hostOffset, DeviceMemory memory, int offset, int count, int? streamId)
    {
        HostMemory.Range range = HostMemory.Find(host, memory.Layout, hostOffset, count);
        if (streamId is int id && range.Block is PinnedMemory block)
            Errors.Guard(() => memory.WriteAsync(block, range.ByteOffset, offset, count, StreamOf(id)));
        else
            Errors.Guard(() => memory.Write(range.Start, offset, count, StreamOf(streamId ?? DefaultStream)));
    }

    private unsafe void Download(DeviceMemory memory, int offset, IntPtr host, int hostOffset, int count, int? streamId)
    {
        HostMemory.Range range = HostMemory.Find(host, memory.Layout, hostOffset, count);
        if (streamId is int id && range.Block is PinnedMemory block)
            Errors.Guard(() => memory.ReadAsync(block, range.ByteOffset, offset, count, StreamOf(id)));
        else
            Errors.Guard(() => memory.Read(range.Start, offset, count, StreamOf(streamId ?? DefaultStream)));
    }
}
