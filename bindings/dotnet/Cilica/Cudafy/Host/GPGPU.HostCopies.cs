using Cilica;

namespace Cudafy.Host;

public abstract partial class GPGPU
{
    /// <summary>Copies as many elements as both arrays have, in row-major order.</summary>
    public void CopyToDevice<T>(T[] hostArray, T[] devArray) => Write(hostArray, MemoryOf(devArray));

    /// <inheritdoc cref="CopyToDevice{T}(T[], T[])"/>
    public void CopyToDevice<T>(T[,] hostArray, T[,] devArray) => Write(hostArray, MemoryOf(devArray));

    /// <inheritdoc cref="CopyToDevice{T}(T[], T[])"/>
    public void CopyToDevice<T>(T[,,] hostArray, T[,,] devArray) => Write(hostArray, MemoryOf(devArray));

    /// <summary>Copies a range of elements, counted in row-major order.</summary>
    public void CopyToDevice<T>(T[] hostArray, int hostOffset, T[] devArray, int devOffset, int count) =>
        Write(hostArray, hostOffset, MemoryOf(devArray), devOffset, count, DefaultStream);

    /// <inheritdoc cref="CopyToDevice{T}(T[], int, T[], int, int)"/>
    public void CopyToDevice<T>(T[] hostArray, int hostOffset, T[,] devArray, int devOffset, int count) =>
        Write(hostArray, hostOffset, MemoryOf(devArray), devOffset, count, DefaultStream);

    /// <inheritdoc cref="CopyToDevice{T}(T[], int, T[], int, int)"/>
    public void CopyToDevice<T>(T[] hostArray, int hostOffset, T[,,] devArray, int devOffset, int count) =>
        Write(hostArray, hostOffset, MemoryOf(devArray), devOffset, count, DefaultStream);

    /// <summary>Waits for the kernels launched, then copies as many elements as both arrays have.</summary>
    public void CopyFromDevice<T>(T[] devArray, T[] hostArray) => Read(MemoryOf(devArray), hostArray);

    /// <inheritdoc cref="CopyFromDevice{T}(T[], T[])"/>
    public void CopyFromDevice<T>(T[,] devArray, T[,] hostArray) => Read(MemoryOf(devArray), hostArray);

    /// <inheritdoc cref="CopyFromDevice{T}(T[], T[])"/>
    public void CopyFromDevice<T>(T[,,] devArray, T[,,] hostArray) => Read(MemoryOf(devArray), hostArray);

    /// <summary>Waits for the kernels launched, then copies a range of elements, counted in row-major order.</summary>
    public void CopyFromDevice<T>(T[] devArray, int devOffset, T[] hostArray, int hostOffset, int count) =>
        Read(MemoryOf(devArray), devOffset, hostArray, hostOffset, count, DefaultStream);

    /// <inheritdoc cref="CopyFromDevice{T}(T[], int, T[], int, int)"/>
    public void CopyFromDevice<T>(T[,] devArray, int devOffset, T[] hostArray, int hostOffset, int count) =>
        Read(MemoryOf(devArray), devOffset, hostArray, hostOffset, count, DefaultStream);

    /// <inheritdoc cref="CopyFromDevice{T}(T[], int, T[], int, int)"/>
    public void CopyFromDevice<T>(T[,,] devArray, int devOffset, T[] hostArray, int hostOffset, int count) =>
        Read(MemoryOf(devArray), devOffset, hostArray, hostOffset, count, DefaultStream);

    /// <summary>Waits for the kernels launched, then copies the first element.</summary>
    public void CopyFromDevice<T>(T[] devArray, out T hostData) => hostData = GetValue(devArray, 0);

    /// <summary>Waits for the kernels launched, then gives one element.</summary>
    public T GetValue<T>(T[] devArray, int x = 0) => GetValue<T>(MemoryOf(devArray), x, 0, 0);

    /// <inheritdoc cref="GetValue{T}(T[], int)"/>
    public T GetValue<T>(T[,] devArray, int x, int y) => GetValue<T>(MemoryOf(devArray), x, y, 0);

    /// <inheritdoc cref="GetValue{T}(T[], int)"/>
    public T GetValue<T>(T[,,] devArray, int x, int y, int z) => GetValue<T>(MemoryOf(devArray), x, y, z);

    private static Array Host(Array hostArray) => ArrayKeys.Find(Errors.NotNull(hostArray, "host array")) is null
        ? hostArray
        : throw new CudafyHostException("A device array was given for the host array. Check the arguments' order.");

    private static long CommonLength(Array hostArray, DeviceMemory memory) =>
        Math.Min(Host(hostArray).LongLength, memory.Shape.Count);

    private T GetValue<T>(DeviceMemory memory, int x, int y, int z)
    {
        Shape shape = memory.Shape;
        if ((x | y | z) < 0 || x >= shape.Length0 || y >= shape.Length1 || z >= shape.Length2)
        {
            throw new CudafyHostException(
                $"The index [{string.Join(", ", new[] { x, y, z }.Take(shape.Rank))}] is outside the device array.");
        }
        var value = new T[1];
        Read(memory, (x * shape.Length1 + y) * shape.Length2 + z, value, 0, 1, DefaultStream);
        return value[0];
    }

    private void Write(Array hostArray, DeviceMemory memory) =>
        Write(hostArray, 0, memory, 0, CommonLength(hostArray, memory), DefaultStream);

    private void Read(DeviceMemory memory, Array hostArray) =>
        Read(memory, 0, hostArray, 0, CommonLength(hostArray, memory), DefaultStream);

    private void Write(Array hostArray, long hostOffset, DeviceMemory memory, long offset, long count, int streamId) =>
        Errors.Guard(() => memory.Write(Host(hostArray), hostOffset, offset, count, StreamOf(streamId)));

    private void Read(DeviceMemory memory, long offset, Array hostArray, long hostOffset, long count, int streamId) =>
        Errors.Guard(() => memory.Read(Host(hostArray), hostOffset, offset, count, StreamOf(streamId)));
}
