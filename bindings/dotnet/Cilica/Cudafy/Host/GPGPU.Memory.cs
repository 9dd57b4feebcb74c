using Cilica;

namespace Cudafy.Host;

public abstract partial class GPGPU
{
    private readonly HashSet<DeviceMemory> allocations = [];
    private bool hasViews;

    /// <summary>The bytes that one element takes, on the host and on every device.</summary>
    public static int MSizeOf(Type type) => Errors.Guard(() => Layout.Of(type).Size);

    /// <summary>Allocates one zeroed element.</summary>
    /// <returns>An empty array that stands for the memory until it is freed.</returns>
    public T[] Allocate<T>() => Allocate<T>(1);

    /// <summary>Allocates a zeroed array.</summary>
    /// <returns>An empty array that stands for the memory until it is freed.</returns>
    public T[] Allocate<T>(int x) => (T[])Allocate<T>(() => new Shape(x));

    /// <inheritdoc cref="Allocate{T}(int)"/>
    public T[,] Allocate<T>(int x, int y) => (T[,])Allocate<T>(() => new Shape(x, y));

    /// <inheritdoc cref="Allocate{T}(int)"/>
    public T[,,] Allocate<T>(int x, int y, int z) => (T[,,])Allocate<T>(() => new Shape(x, y, z));

    /// <summary>Allocates a zeroed array with the shape of a host array. Nothing is copied.</summary>
    /// <returns>An empty array that stands for the memory until it is freed.</returns>
    public T[] Allocate<T>(T[] hostArray) => (T[])Allocate<T>(() => Shape.Of(Host(hostArray)));

    /// <inheritdoc cref="Allocate{T}(T[])"/>
    public T[,] Allocate<T>(T[,] hostArray) => (T[,])Allocate<T>(() => Shape.Of(Host(hostArray)));

    /// <inheritdoc cref="Allocate{T}(T[])"/>
    public T[,,] Allocate<T>(T[,,] hostArray) => (T[,,])Allocate<T>(() => Shape.Of(Host(hostArray)));

    /// <summary>Allocates an array and copies a host array into it.</summary>
    /// <returns>An empty array that stands for the memory until it is freed.</returns>
    public T[] CopyToDevice<T>(T[] hostArray) => (T[])Upload<T>(hostArray);

    /// <inheritdoc cref="CopyToDevice{T}(T[])"/>
    public T[,] CopyToDevice<T>(T[,] hostArray) => (T[,])Upload<T>(hostArray);

    /// <inheritdoc cref="CopyToDevice{T}(T[])"/>
    public T[,,] CopyToDevice<T>(T[,,] hostArray) => (T[,,])Upload<T>(hostArray);

    /// <inheritdoc cref="CopyToDevice{T}(T[])"/>
    public char[] CopyToDevice(string text) => CopyToDevice(Errors.NotNull(text, "text").ToCharArray());

    /// <summary>Whether an array stands for memory that this object allocated and has not freed.</summary>
    public bool IsOnGPU(object? devArray)
    {
        lock (gate)
            return ArrayKeys.Find(devArray) is { IsFreed: false } memory && allocations.Contains(memory);
    }

    /// <summary>Throws unless <see cref="IsOnGPU"/>.</summary>
    public void VerifyOnGPU(object devArray) => OwnMemoryOf(devArray);

    /// <summary>Describes the memory that a device array stands for.</summary>
    public DevicePtrEx GetDeviceMemory(object devArray) => new(OwnMemoryOf(devArray));

    /// <summary>Describes the memory that a device array stands for, or gives null.</summary>
    public DevicePtrEx? TryGetDeviceMemory(object? devArray) => IsOnGPU(devArray) ? GetDeviceMemory(devArray!) : null;

    /// <summary>Describes each allocation and view.</summary>
    public IEnumerable<DevicePtrEx> GetDeviceMemoryPointers()
    {
        lock (gate)
            return [.. allocations.Where(memory => !memory.IsFreed).Select(memory => new DevicePtrEx(memory))];
    }

    /// <summary>Frees one array and ends its views. Freeing a view leaves the memory alone.</summary>
    public void Free(object devArray)
    {
        lock (gate)
        {
            DeviceMemory memory = OwnMemoryOf(devArray);
            memory.Dispose();
            allocations.Remove(memory);
            if (hasViews)
                allocations.RemoveWhere(other => other.IsFreed);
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
            hasViews = false;
        }
    }

    internal static DeviceMemory MemoryOf(object? devArray) =>
        ((devArray as DevicePtrEx)?.Memory ?? ArrayKeys.Find(devArray)) switch
        {
            null => throw new CudafyHostException(
                "That is not a device array. Pass what Allocate or CopyToDevice returned, and check the arguments' "
                + "order."),
            { IsFreed: true } => throw new CudafyHostException("The device array has already been freed."),
            var memory => memory,
        };

    // A DevicePtrEx has no element type of its own, so the caller's decides the size of an element.
    private static DeviceMemory MemoryOf<T>(DevicePtrEx pointer)
    {
        DeviceMemory memory = MemoryOf(pointer);
        Layout layout = Errors.Guard(() => Layout<T>.Instance);
        return memory.View(layout, new Shape(memory.Shape.Count * memory.Layout.Size / layout.Size), 0);
    }

    private DeviceMemory OwnMemoryOf(object? devArray)
    {
        DeviceMemory memory = MemoryOf(devArray);
        lock (gate)
        {
            return allocations.Contains(memory)
                ? memory
                : throw new CudafyHostException("The array was allocated by another device object. Use it there.");
        }
    }

    private Array Allocate<T>(Func<Shape> shape) =>
        Register(Errors.Guard(() => DeviceMemory.Allocate(Device, Layout<T>.Instance, shape())));

    private Array Upload<T>(Array hostArray) =>
        Register(Errors.Guard(() => DeviceMemory.Upload(Device, Layout<T>.Instance, Host(hostArray))));

    private Array Register(DeviceMemory memory)
    {
        lock (gate)
        {
            allocations.Add(memory);
            hasViews |= memory.IsView;
        }
        return ArrayKeys.Create(memory);
    }
}
