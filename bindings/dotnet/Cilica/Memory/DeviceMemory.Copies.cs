using System.Runtime.InteropServices;

namespace Cilica;

// Offsets and counts are in elements, in row-major order. Without a launcher, work goes to the device itself.
internal sealed unsafe partial class DeviceMemory
{
    private const int StagingBytes = 4 << 20;

    /// <summary>Copies from a host array of the same element type, and waits.</summary>
    public void Write(Array host, long hostOffset, long offset, long count, Launcher? on = null)
    {
        Require.Range("copy", "host", Shape.Of(host).Count, hostOffset, count);
        fixed (byte* data = &Layout.DataOf(host))
            Write(data + Bytes(hostOffset), offset, count, on);
    }

    /// <summary>Copies to a host array of the same element type, and waits.</summary>
    public void Read(Array host, long hostOffset, long offset, long count, Launcher? on = null)
    {
        Require.Range("copy", "host", Shape.Of(host).Count, hostOffset, count);
        fixed (byte* data = &Layout.DataOf(host))
            Read(data + Bytes(hostOffset), offset, count, on);
    }

    public void Write(void* host, long offset, long count, Launcher? on = null)
    {
        ulong start = StartOf(offset, count);
        using NativeStream.Turn turn = TakeWaitingTurn(on);
        cilica_buffer_write(turn.Handle, Buffer, start, host, Bytes(count)).Check();
        GC.KeepAlive(this);
    }

    public void Read(void* host, long offset, long count, Launcher? on = null)
    {
        ulong start = StartOf(offset, count);
        using NativeStream.Turn turn = TakeWaitingTurn(on);
        cilica_buffer_read(turn.Handle, Buffer, start, host, Bytes(count)).Check();
        GC.KeepAlive(this);
    }

    /// <summary>Queues a copy. Memory that is pinned for another device is copied at once.</summary>
    public void WriteAsync(PinnedMemory host, long hostByteOffset, long offset, long count, Launcher? on = null)
    {
        ulong start = StartOf(offset, count);
        byte* data = AddressIn(host, hostByteOffset, count);
        if (host.Device == Device)
        {
            using NativeStream.Turn turn = (on ?? Device).TakeTurn();
            cilica_buffer_write_async(turn.Handle, Buffer, start, host.Handle, (ulong)hostByteOffset, Bytes(count))
                .Check();
        }
        else
        {
            Write(data, offset, count, on);
        }
        GC.KeepAlive(host);
        GC.KeepAlive(this);
    }

    /// <inheritdoc cref="WriteAsync"/>
    public void ReadAsync(PinnedMemory host, long hostByteOffset, long offset, long count, Launcher? on = null)
    {
        ulong start = StartOf(offset, count);
        byte* data = AddressIn(host, hostByteOffset, count);
        if (host.Device == Device)
        {
            using NativeStream.Turn turn = (on ?? Device).TakeTurn();
            cilica_buffer_read_async(turn.Handle, Buffer, start, host.Handle, (ulong)hostByteOffset, Bytes(count))
                .Check();
        }
        else
        {
            Read(data, offset, count, on);
        }
        GC.KeepAlive(host);
        GC.KeepAlive(this);
    }

    /// <summary>Queues a copy within a device, where ranges may overlap. A copy between two is waited for.</summary>
    public void CopyFrom(DeviceMemory source, long sourceOffset, long offset, long count, Launcher? on = null)
    {
        if (source.Layout.Size != Layout.Size)
            throw new ArgumentException($"An array of {source.Layout.Type} cannot be copied to one of {Layout.Type}.");
        ulong from = source.StartOf(sourceOffset, count), to = StartOf(offset, count);
        if (source.Device != Device)
        {
            CopyThroughHost(source, sourceOffset, offset, count, on ?? Device);
            return;
        }
        using NativeStream.Turn turn = (on ?? Device).TakeTurn();
        cilica_buffer_copy(turn.Handle, Buffer, to, source.Buffer, from, Bytes(count)).Check();
        GC.KeepAlive(source);
        GC.KeepAlive(this);
    }

    /// <summary>Queues the zeroing of a range.</summary>
    public void Clear(long offset, long count, Launcher? on = null)
    {
        ulong start = StartOf(offset, count);
        using NativeStream.Turn turn = (on ?? Device).TakeTurn();
        cilica_buffer_clear(turn.Handle, Buffer, start, Bytes(count)).Check();
        GC.KeepAlive(this);
    }

    private void CopyThroughHost(DeviceMemory source, long sourceOffset, long offset, long count, Launcher on)
    {
        bool isOnSource = on.Owner == source.Device;
        long piece = Math.Min(count, Math.Max(StagingBytes / Layout.Size, 1));
        IntPtr staging = Marshal.AllocHGlobal((int)Bytes(piece));
        try
        {
            for (long done = 0; done < count; done += piece)
            {
                long part = Math.Min(piece, count - done);
                source.Read((void*)staging, sourceOffset + done, part, isOnSource ? on : null);
                Write((void*)staging, offset + done, part, isOnSource ? null : on);
            }
        }
        finally
        {
            Marshal.FreeHGlobal(staging);
        }
    }

    // A copy on the device itself waits for all its streams, so it must throw their faults too.
    private NativeStream.Turn TakeWaitingTurn(Launcher? on)
    {
        on ??= Device;
        if (on is Device { HasStreams: true })
            on.Synchronize();
        return on.TakeTurn();
    }

    private ulong StartOf(long offset, long count)
    {
        if (IsFreed)
            throw Freed();
        Require.Range("copy", "device", Shape.Count, offset, count);
        return (ulong)ByteOffset + Bytes(offset);
    }

    private byte* AddressIn(PinnedMemory host, long byteOffset, long count)
    {
        if (byteOffset < 0 || (long)Bytes(count) > host.Bytes - byteOffset)
        {
            throw new ArgumentException(
                $"A copy of {Bytes(count)} bytes from byte {byteOffset} does not fit the pinned memory, which has "
                + $"{host.Bytes}.");
        }
        return (byte*)host.Pointer + byteOffset;
    }

    private ulong Bytes(long elements) => (ulong)(elements * Layout.Size);
}
