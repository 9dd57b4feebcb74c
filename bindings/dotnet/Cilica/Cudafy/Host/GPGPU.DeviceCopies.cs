using Cilica;

namespace Cudafy.Host;

public abstract partial class GPGPU
{
    /// <summary>Queues the zeroing of an array.</summary>
    public void Set<T>(T[] devArray) => Clear(MemoryOf(devArray), 0, 0);

    /// <inheritdoc cref="Set{T}(T[])"/>
    public void Set<T>(T[,] devArray) => Clear(MemoryOf(devArray), 0, 0);

    /// <inheritdoc cref="Set{T}(T[])"/>
    public void Set<T>(T[,,] devArray) => Clear(MemoryOf(devArray), 0, 0);

    /// <summary>Queues the zeroing of a range. A count of 0 means up to the end.</summary>
    public void Set<T>(T[] devArray, int offset, int count) => Clear(MemoryOf(devArray), offset, count);

    /// <inheritdoc cref="Set{T}(T[], int, int)"/>
    public void Set<T>(T[,] devArray, int offset, int count) => Clear(MemoryOf(devArray), offset, count);

    /// <inheritdoc cref="Set{T}(T[], int, int)"/>
    public void Set<T>(T[,,] devArray, int offset, int count) => Clear(MemoryOf(devArray), offset, count);

    /// <summary>Queues a copy of as many elements as both arrays have.</summary>
    public void CopyOnDevice<T>(T[] srcDevArray, T[] dstDevArray) => Copy(MemoryOf(srcDevArray), MemoryOf(dstDevArray));

    /// <inheritdoc cref="CopyOnDevice{T}(T[], T[])"/>
    public void CopyOnDevice<T>(T[,] srcDevArray, T[,] dstDevArray) =>
        Copy(MemoryOf(srcDevArray), MemoryOf(dstDevArray));

    /// <inheritdoc cref="CopyOnDevice{T}(T[], T[])"/>
    public void CopyOnDevice<T>(T[,,] srcDevArray, T[,,] dstDevArray) =>
        Copy(MemoryOf(srcDevArray), MemoryOf(dstDevArray));

    /// <summary>Queues a copy of a range of elements, counted in row-major order. The ranges may overlap.</summary>
    public void CopyOnDevice<T>(T[] srcDevArray, int srcOffset, T[] dstDevArray, int dstOffset, int count) =>
        Copy(MemoryOf(srcDevArray), srcOffset, MemoryOf(dstDevArray), dstOffset, count, DefaultStream);

    /// <inheritdoc cref="CopyOnDevice{T}(T[], int, T[], int, int)"/>
    public void CopyOnDevice<T>(T[,] srcDevArray, int srcOffset, T[,] dstDevArray, int dstOffset, int count) =>
        Copy(MemoryOf(srcDevArray), srcOffset, MemoryOf(dstDevArray), dstOffset, count, DefaultStream);

    /// <inheritdoc cref="CopyOnDevice{T}(T[], int, T[], int, int)"/>
    public void CopyOnDevice<T>(T[,,] srcDevArray, int srcOffset, T[,,] dstDevArray, int dstOffset, int count) =>
        Copy(MemoryOf(srcDevArray), srcOffset, MemoryOf(dstDevArray), dstOffset, count, DefaultStream);

    /// <inheritdoc cref="CopyOnDevice{T}(T[], int, T[], int, int)"/>
    public void CopyOnDevice<T>(
        DevicePtrEx srcDevArray, int srcOffset, DevicePtrEx dstDevArray, int dstOffset, int count) =>
        Copy(MemoryOf<T>(srcDevArray), srcOffset, MemoryOf<T>(dstDevArray), dstOffset, count, DefaultStream);

    /// <inheritdoc cref="CopyOnDevice{T}(T[], int, T[], int, int)"/>
    public void CopyOnDeviceAsync<T>(
        T[] srcDevArray, int srcOffset, T[] dstDevArray, int dstOffset, int count, int streamId) =>
        Copy(MemoryOf(srcDevArray), srcOffset, MemoryOf(dstDevArray), dstOffset, count, streamId);

    /// <inheritdoc cref="CopyOnDevice{T}(T[], int, T[], int, int)"/>
    public void CopyOnDeviceAsync<T>(
        T[,] srcDevArray, int srcOffset, T[,] dstDevArray, int dstOffset, int count, int streamId) =>
        Copy(MemoryOf(srcDevArray), srcOffset, MemoryOf(dstDevArray), dstOffset, count, streamId);

    /// <inheritdoc cref="CopyOnDevice{T}(T[], int, T[], int, int)"/>
    public void CopyOnDeviceAsync<T>(
        T[,,] srcDevArray, int srcOffset, T[,,] dstDevArray, int dstOffset, int count, int streamId) =>
        Copy(MemoryOf(srcDevArray), srcOffset, MemoryOf(dstDevArray), dstOffset, count, streamId);

    /// <inheritdoc cref="CopyOnDevice{T}(T[], int, T[], int, int)"/>
    public void CopyOnDeviceAsync<T>(
        DevicePtrEx srcDevArray, int srcOffset, DevicePtrEx dstDevArray, int dstOffset, int count, int streamId) =>
        Copy(MemoryOf<T>(srcDevArray), srcOffset, MemoryOf<T>(dstDevArray), dstOffset, count, streamId);

    /// <summary>Copies a range of elements from this device to another, of any kind.</summary>
    public void CopyDeviceToDevice<T>(T[] src, int srcOffset, GPGPU peer, T[] dst, int dstOffset, int count) =>
        CopyToPeer(src, srcOffset, peer, dst, dstOffset, count);

    /// <inheritdoc cref="CopyDeviceToDevice{T}(T[], int, GPGPU, T[], int, int)"/>
    public void CopyDeviceToDevice<T>(T[,] src, int srcOffset, GPGPU peer, T[,] dst, int dstOffset, int count) =>
        CopyToPeer(src, srcOffset, peer, dst, dstOffset, count);

    /// <inheritdoc cref="CopyDeviceToDevice{T}(T[], int, GPGPU, T[], int, int)"/>
    public void CopyDeviceToDevice<T>(T[,,] src, int srcOffset, GPGPU peer, T[,,] dst, int dstOffset, int count) =>
        CopyToPeer(src, srcOffset, peer, dst, dstOffset, count);

    /// <inheritdoc cref="CopyDeviceToDevice{T}(T[], int, GPGPU, T[], int, int)"/>
    public void CopyDeviceToDeviceAsync<T>(
        T[] src, int srcOffset, GPGPU peer, T[] dst, int dstOffset, int count, int stream) =>
        CopyToPeer(src, srcOffset, peer, dst, dstOffset, count);

    /// <inheritdoc cref="CopyDeviceToDevice{T}(T[], int, GPGPU, T[], int, int)"/>
    public void CopyDeviceToDeviceAsync<T>(
        T[,] src, int srcOffset, GPGPU peer, T[,] dst, int dstOffset, int count, int stream) =>
        CopyToPeer(src, srcOffset, peer, dst, dstOffset, count);

    /// <inheritdoc cref="CopyDeviceToDevice{T}(T[], int, GPGPU, T[], int, int)"/>
    public void CopyDeviceToDeviceAsync<T>(
        T[,,] src, int srcOffset, GPGPU peer, T[,,] dst, int dstOffset, int count, int stream) =>
        CopyToPeer(src, srcOffset, peer, dst, dstOffset, count);

    /// <summary>Whether a kernel can use the other's arrays in place. Copies between devices work regardless.</summary>
    public bool CanAccessPeer(GPGPU peer) => Errors.NotNull(peer, "peer").Device == Device;

    /// <summary>A hint. Copies between devices need no preparation.</summary>
    public void EnablePeerAccess(GPGPU peer) => Errors.NotNull(peer, "peer");

    /// <inheritdoc cref="EnablePeerAccess"/>
    public void DisablePeerAccess(GPGPU peer) => Errors.NotNull(peer, "peer");

    private void Clear(DeviceMemory memory, int offset, int count) =>
        Errors.Guard(() => memory.Clear(offset, count == 0 ? memory.Shape.Count - offset : count, Device));

    private void Copy(DeviceMemory source, DeviceMemory target) =>
        Copy(source, 0, target, 0, Math.Min(source.Shape.Count, target.Shape.Count), DefaultStream);

    private void Copy(DeviceMemory source, int from, DeviceMemory target, int to, long count, int streamId) =>
        Errors.Guard(() => target.CopyFrom(source, from, to, count, StreamOf(streamId)));

    // On the default streams, which follow all earlier work of both devices.
    private void CopyToPeer(Array source, int from, GPGPU peer, Array target, int to, int count) =>
        Errors.NotNull(peer, "peer").Copy(MemoryOf(source), from, MemoryOf(target), to, count, DefaultStream);
}
