namespace Cilica;

/// <summary>An argument that lives on a device.</summary>
internal interface IDeviceArray
{
    DeviceMemory Memory { get; }
}

/// <summary>An array of any element type and rank on a device. Both public APIs are views of this.</summary>
internal sealed unsafe class DeviceMemory : NativeHandle, IDeviceArray
{
    private DeviceMemory(ulong handle, Device device, Layout layout, Shape shape) : base(handle)
    {
        Device = device;
        Layout = layout;
        Shape = shape;
    }

    public Device Device { get; }

    public Layout Layout { get; }

    public Shape Shape { get; }

    // Zero must not reach a launch, where it means an array in host memory.
    public ulong Buffer => Value is not 0 and ulong handle
        ? handle
        : throw new ObjectDisposedException(null, $"The device array of {Layout.Type.Name} has been freed.");

    DeviceMemory IDeviceArray.Memory => this;

    public static DeviceMemory Allocate(Device device, Layout layout, Shape shape) => Create(device, layout, shape, 0);

    public static DeviceMemory Upload(Device device, Layout layout, Array source)
    {
        DeviceMemory memory = Create(device, layout, Shape.Of(source), cilica_buffer_flag.CILICA_BUFFER_UNINITIALIZED);
        try
        {
            memory.Write(source, 0, 0, source.LongLength);
            return memory;
        }
        catch
        {
            memory.Dispose();
            throw;
        }
    }

    /// <summary>Copies from a host array of the same element type. Offsets count elements in row-major order.</summary>
    public void Write(Array host, long hostOffset, long offset, long count)
    {
        CheckRanges(host, hostOffset, offset, count);
        fixed (byte* data = &Layout.DataOf(host))
            cilica_buffer_write(Device.Stream, Buffer, Bytes(offset), data + Bytes(hostOffset), Bytes(count)).Check();
        GC.KeepAlive(this);
    }

    /// <summary>Copies to a host array of the same element type. Offsets count elements in row-major order.</summary>
    public void Read(Array host, long hostOffset, long offset, long count)
    {
        CheckRanges(host, hostOffset, offset, count);
        fixed (byte* data = &Layout.DataOf(host))
            cilica_buffer_read(Device.Stream, Buffer, Bytes(offset), data + Bytes(hostOffset), Bytes(count)).Check();
        GC.KeepAlive(this);
    }

    private static DeviceMemory Create(Device device, Layout layout, Shape shape, cilica_buffer_flag flags)
    {
        if ((double)shape.Length0 * shape.Length1 * shape.Length2 * layout.Size >= long.MaxValue)
            throw new DeviceOutOfMemoryException($"That array of {layout.Type.Name} is too large for any device.");

        ulong size = (ulong)(shape.Count * layout.Size), handle;
        cilica_status status = cilica_buffer_create(device.Handle, size, (uint)flags, &handle);
        if (status == cilica_status.CILICA_ERROR_OUT_OF_MEMORY)
        {
            // The collector feels no pressure from device memory, so arrays that nobody disposed may still hold it.
            GC.Collect();
            GC.WaitForPendingFinalizers();
            status = cilica_buffer_create(device.Handle, size, (uint)flags, &handle);
        }
        status.Check();
        return new DeviceMemory(handle, device, layout, shape);
    }

    private static void CheckRange(string side, long length, long offset, long count)
    {
        if (offset < 0 || count < 0 || count > length - offset)
        {
            throw new ArgumentException(
                $"A copy of {count} elements from index {offset} does not fit the {side} array, which has {length}.");
        }
    }

    private void CheckRanges(Array host, long hostOffset, long offset, long count)
    {
        CheckRange("host", Shape.Of(host).Count, hostOffset, count);
        CheckRange("device", Shape.Count, offset, count);
    }

    private ulong Bytes(long elements) => (ulong)(elements * Layout.Size);
}
