using System.Runtime.CompilerServices;
using Cilica;

namespace Cudafy.Host;

public abstract partial class GPGPU
{
    // A program knows device memory by the identity of an empty array. Freed entries stay, so that such an array is
    // reported and not mistaken for an empty host array.
    private static readonly ConditionalWeakTable<Array, DeviceMemory> MemoryByKey = new();

    private readonly HashSet<DeviceMemory> allocations = [];

    /// <summary>Allocates one zeroed element.</summary>
    /// <returns>An empty array that stands for the memory until it is freed.</returns>
    public T[] Allocate<T>() where T : struct => Allocate<T>(1);

    /// <summary>Allocates a zeroed array.</summary>
    /// <returns>An empty array that stands for the memory until it is freed.</returns>
    public T[] Allocate<T>(int x) where T : struct => (T[])Allocate<T>(() => new Shape(x));

    /// <inheritdoc cref="Allocate{T}(int)"/>
    public T[,] Allocate<T>(int x, int y) where T : struct => (T[,])Allocate<T>(() => new Shape(x, y));

    /// <inheritdoc cref="Allocate{T}(int)"/>
    public T[,,] Allocate<T>(int x, int y, int z) where T : struct => (T[,,])Allocate<T>(() => new Shape(x, y, z));

    /// <summary>Allocates a zeroed array with the shape of a host array. Nothing is copied.</summary>
    /// <returns>An empty array that stands for the memory until it is freed.</returns>
    public T[] Allocate<T>(T[] hostArray) where T : struct => (T[])Allocate<T>(() => Shape.Of(Host(hostArray)));

    /// <inheritdoc cref="Allocate{T}(T[])"/>
    public T[,] Allocate<T>(T[,] hostArray) where T : struct => (T[,])Allocate<T>(() => Shape.Of(Host(hostArray)));

    /// <inheritdoc cref="Allocate{T}(T[])"/>
    public T[,,] Allocate<T>(T[,,] hostArray) where T : struct => (T[,,])Allocate<T>(() => Shape.Of(Host(hostArray)));

    /// <summary>Allocates an array and copies a host array into it.</summary>
    /// <returns>An empty array that stands for the memory until it is freed.</returns>
    public T[] CopyToDevice<T>(T[] hostArray) where T : struct => (T[])Upload<T>(hostArray);

    /// <inheritdoc cref="CopyToDevice{T}(T[])"/>
    public T[,] CopyToDevice<T>(T[,] hostArray) where T : struct => (T[,])Upload<T>(hostArray);

    /// <inheritdoc cref="CopyToDevice{T}(T[])"/>
    public T[,,] CopyToDevice<T>(T[,,] hostArray) where T : struct => (T[,,])Upload<T>(hostArray);

    /// <inheritdoc cref="CopyToDevice{T}(T[])"/>
    public char[] CopyToDevice(string text) => CopyToDevice(Errors.NotNull(text, "text").ToCharArray());

    /// <summary>Copies as many elements as both arrays have, in row-major order.</summary>
    public void CopyToDevice<T>(T[] hostArray, T[] devArray) where T : struct => Write(hostArray, MemoryOf(devArray));

    /// <inheritdoc cref="CopyToDevice{T}(T[], T[])"/>
    public void CopyToDevice<T>(T[,] hostArray, T[,] devArray) where T : struct => Write(hostArray, MemoryOf(devArray));

    /// <inheritdoc cref="CopyToDevice{T}(T[], T[])"/>
    public void CopyToDevice<T>(T[,,] hostArray, T[,,] devArray) where T : struct =>
        Write(hostArray, MemoryOf(devArray));

    /// <summary>Copies a range of elements.</summary>
    public void CopyToDevice<T>(T[] hostArray, int hostOffset, T[] devArray, int devOffset, int count)
        where T : struct => Errors.Guard(() => MemoryOf(devArray).Write(Host(hostArray), hostOffset, devOffset, count));

    /// <summary>Waits for the kernels launched, then copies as many elements as both arrays have.</summary>
    public void CopyFromDevice<T>(T[] devArray, T[] hostArray) where T : struct => Read(MemoryOf(devArray), hostArray);

    /// <inheritdoc cref="CopyFromDevice{T}(T[], T[])"/>
    public void CopyFromDevice<T>(T[,] devArray, T[,] hostArray) where T : struct =>
        Read(MemoryOf(devArray), hostArray);

    /// <inheritdoc cref="CopyFromDevice{T}(T[], T[])"/>
    public void CopyFromDevice<T>(T[,,] devArray, T[,,] hostArray) where T : struct =>
        Read(MemoryOf(devArray), hostArray);

    /// <summary>Waits for the kernels launched, then copies the first element.</summary>
    public void CopyFromDevice<T>(T[] devArray, out T hostData) where T : struct
    {
        var first = new T[1];
        CopyFromDevice(devArray, 0, first, 0, 1);
        hostData = first[0];
    }

    /// <summary>Waits for the kernels launched, then copies a range of elements, counted in row-major order.</summary>
    public void CopyFromDevice<T>(T[] devArray, int devOffset, T[] hostArray, int hostOffset, int count)
        where T : struct => Errors.Guard(() => MemoryOf(devArray).Read(Host(hostArray), hostOffset, devOffset, count));

    /// <inheritdoc cref="CopyFromDevice{T}(T[], int, T[], int, int)"/>
    public void CopyFromDevice<T>(T[,] devArray, int devOffset, T[] hostArray, int hostOffset, int count)
        where T : struct => Errors.Guard(() => MemoryOf(devArray).Read(Host(hostArray), hostOffset, devOffset, count));

    /// <summary>Frees one array.</summary>
    public void Free(object devArray)
    {
        lock (gate)
        {
            DeviceMemory memory = MemoryOf(devArray as Array);
            if (!allocations.Remove(memory))
                throw new CudafyHostException("The array was allocated by another device object. Free it there.");
            memory.Dispose();
        }
    }

    /// <summary>Frees every array allocated through this object. Constant memory is kept.</summary>
    public void FreeAll()
    {
        lock (gate)
        {
            foreach (DeviceMemory memory in allocations)
                memory.Dispose();
            allocations.Clear();
        }
    }

    private static DeviceMemory? FindMemory(Array array) =>
        array.LongLength == 0 && MemoryByKey.TryGetValue(array, out DeviceMemory? memory) ? memory : null;

    private static DeviceMemory MemoryOf(Array? devArray) => (devArray is null ? null : FindMemory(devArray)) switch
    {
        null => throw new CudafyHostException(
            "That is not a device array. Pass what Allocate or CopyToDevice returned, and check the arguments' order."),
        { IsFreed: true } => throw new CudafyHostException("The device array has already been freed."),
        var memory => memory,
    };

    private static Array Host(Array hostArray) => FindMemory(Errors.NotNull(hostArray, "host array")) is null
        ? hostArray
        : throw new CudafyHostException("A device array was given for the host array. Check the arguments' order.");

    private static long CommonLength(Array hostArray, DeviceMemory memory) =>
        Math.Min(Host(hostArray).LongLength, memory.Shape.Count);

    private static void Write(Array hostArray, DeviceMemory memory) =>
        Errors.Guard(() => memory.Write(hostArray, 0, 0, CommonLength(hostArray, memory)));

    private static void Read(DeviceMemory memory, Array hostArray) =>
        Errors.Guard(() => memory.Read(hostArray, 0, 0, CommonLength(hostArray, memory)));

    private Array Allocate<T>(Func<Shape> shape) =>
        Register(Errors.Guard(() => DeviceMemory.Allocate(Device, Layout<T>.Instance, shape())));

    private Array Upload<T>(Array hostArray) =>
        Register(Errors.Guard(() => DeviceMemory.Upload(Device, Layout<T>.Instance, Host(hostArray))));

    private Array Register(DeviceMemory memory)
    {
        var key = Array.CreateInstance(memory.Layout.Type, new int[memory.Shape.Rank]);
        MemoryByKey.Add(key, memory);
        lock (gate)
            allocations.Add(memory);
        return key;
    }
}
