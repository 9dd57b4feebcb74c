namespace Cilica;

/// <summary>An argument that lives on a device.</summary>
internal interface IDeviceArray
{
    DeviceMemory Memory { get; }
}

/// <summary>An array of any element type and rank on a device, or a view of one. Both public APIs wrap this.</summary>
internal sealed unsafe partial class DeviceMemory : IDisposable, IDeviceArray
{
    // Views share it, and so keep the memory from the collector.
    private readonly NativeHandle buffer;
    private volatile bool isDisposed;

    private DeviceMemory(NativeHandle buffer, Device device, Layout layout, Shape shape)
    {
        this.buffer = buffer;
        Device = device;
        Layout = layout;
        Shape = shape;
    }

    public Device Device { get; }

    public Layout Layout { get; }

    public Shape Shape { get; }

    /// <summary>Of the first element in <see cref="Buffer"/>.</summary>
    public long ByteOffset { get; private set; }

    public bool IsView { get; private set; }

    public bool IsFreed => isDisposed || buffer.Value == 0;

    // Zero must not reach a launch, where it means an array in host memory.
    public ulong Buffer => buffer.Value is not 0 and ulong handle && !isDisposed ? handle : throw Freed();

    DeviceMemory IDeviceArray.Memory => this;

    public static DeviceMemory Allocate(Device device, Layout layout, Shape shape) => Create(device, layout, shape, 0);

    /// <summary>For a result that will be written in full. It is freed if that fails.</summary>
    public static DeviceMemory Make(Device device, Layout layout, Shape shape, Action<DeviceMemory> write)
    {
        DeviceMemory memory = Create(device, layout, shape, cilica_buffer_flag.CILICA_BUFFER_UNINITIALIZED);
        try
        {
            write(memory);
            return memory;
        }
        catch
        {
            memory.Dispose();
            throw;
        }
    }

    public static DeviceMemory Adopt(ulong handle, Device device, Layout layout, Shape shape) =>
        new(new(handle, device.Properties.SharesHostMemory ? shape.Count * layout.Size : 0), device, layout, shape);

    public static DeviceMemory Upload(Device device, Layout layout, Array source)
    {
        Shape shape = Shape.Of(source);
        fixed (byte* data = &layout.DataOf(source))
            return Upload(device, layout, shape, data);
    }

    public static DeviceMemory Upload(Device device, Layout layout, Shape shape, void* source) =>
        Make(device, layout, shape, memory => memory.Write(source, 0, shape.Count));

    public static InvalidOperationException IndexedOnHost() =>
        new("A DeviceArray can be indexed only inside a kernel. On the host, use ToArray, CopyTo or CopyFrom.");

    /// <summary>The same memory, from an offset within this array, seen as another type and shape.</summary>
    public DeviceMemory View(Layout layout, Shape shape, long byteOffset)
    {
        if (IsFreed)
            throw Freed();
        long available = Shape.Count * Layout.Size;
        if (byteOffset < 0 || !shape.TryGetBytes(layout, out long bytes) || bytes > available - byteOffset)
        {
            throw new ArgumentException(
                $"A view of {shape} elements of {layout.Type.Name} from byte {byteOffset} does not fit the device "
                + $"array, which has {available} bytes.");
        }
        return new DeviceMemory(buffer, Device, layout, shape) { ByteOffset = ByteOffset + byteOffset, IsView = true };
    }

    /// <summary>A view of every element in another shape.</summary>
    public DeviceMemory Reshape(Shape shape) => shape.TryGetBytes(Layout, out _) && shape.Count == Shape.Count
        ? View(Layout, shape, 0)
        : throw new ArgumentException($"An array of {Shape} elements cannot be seen as one of {shape}.");

    /// <summary>Frees the memory, for its views too. Disposing a view ends that view alone.</summary>
    public void Dispose()
    {
        isDisposed = true;
        if (!IsView)
            buffer.Dispose();
    }

    private static DeviceMemory Create(Device device, Layout layout, Shape shape, cilica_buffer_flag flags)
    {
        if (!shape.TryGetBytes(layout, out long bytes))
            throw new DeviceOutOfMemoryException($"That array of {layout.Type.Name} is too large for any device.");

        ulong handle;
        cilica_status status = cilica_buffer_create(device.Handle, (ulong)bytes, (uint)flags, &handle);
        if (Orphans.MadeRoomAfter(status))
            status = cilica_buffer_create(device.Handle, (ulong)bytes, (uint)flags, &handle);
        status.Check();
        return Adopt(handle, device, layout, shape);
    }

    private ObjectDisposedException Freed() => new(null, $"The device array of {Layout.Type.Name} has been freed.");
}
