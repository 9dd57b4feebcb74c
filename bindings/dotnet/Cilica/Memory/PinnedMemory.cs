namespace Cilica;

/// <summary>Zeroed host memory that one device can copy from and to while the host goes on.</summary>
internal sealed unsafe class PinnedMemory : NativeHandle
{
    private readonly IntPtr pointer;

    private PinnedMemory(ulong handle, Device device, long bytes) : base(handle, bytes)
    {
        Device = device;
        Bytes = bytes;
        void* start;
        cilica_pinned_get_pointer(handle, &start).Check();
        pointer = (IntPtr)start;
    }

    public Device Device { get; }

    public long Bytes { get; }

    public ulong Handle => Value is not 0 and ulong handle ? handle : throw Freed();

    public IntPtr Pointer => Value != 0 ? pointer : throw Freed();

    public static PinnedMemory Allocate(Device device, long bytes)
    {
        if (bytes < 0)
            throw new ArgumentOutOfRangeException(nameof(bytes), bytes, "A size cannot be negative.");
        ulong handle;
        cilica_status status = cilica_pinned_create(device.Handle, (ulong)bytes, &handle);
        if (Orphans.MadeRoomAfter(status))
            status = cilica_pinned_create(device.Handle, (ulong)bytes, &handle);
        status.Check();
        return new PinnedMemory(handle, device, bytes);
    }

    /// <summary>Whether an address lies inside. Memory of no bytes still contains its start.</summary>
    public bool Contains(IntPtr address) =>
        (byte*)address >= (byte*)pointer && (byte*)address < (byte*)pointer + Math.Max(Bytes, 1);

    /// <summary>For when a pointer or a span is handed out, whose use the collector cannot see.</summary>
#pragma warning disable CA1816 // The finalizer is turned off for another reason than disposal.
    public void KeepUntilDisposed() => GC.SuppressFinalize(this);
#pragma warning restore CA1816

    private static ObjectDisposedException Freed() => new(null, "The pinned memory has been freed.");
}
