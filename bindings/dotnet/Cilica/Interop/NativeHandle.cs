namespace Cilica.Interop;

/// <summary>Owns one count of a native handle.</summary>
/// <remarks>
/// The library treats a stale handle as an error, so a race with Dispose needs no SafeHandle to guard against it.
/// Callers keep this object alive across a call, or the finalizer could cause that error.
/// </remarks>
internal class NativeHandle : IDisposable
{
    private readonly long hostBytes;
    private long value;

    /// <summary>Takes over a handle. The collector is told of the host memory that it holds.</summary>
    public NativeHandle(ulong handle, long hostBytes = 0)
    {
        value = (long)handle;
        this.hostBytes = Math.Min(hostBytes, IntPtr.Size == 4 ? int.MaxValue : long.MaxValue);
        if (hostBytes > 0)
            GC.AddMemoryPressure(this.hostBytes);
    }

    ~NativeHandle() => Orphans.Add(this);

    /// <summary>Zero once disposed.</summary>
    public ulong Value => (ulong)Volatile.Read(ref value);

    /// <summary>The handle, for as long as the object that users know it by has not been disposed.</summary>
    public ulong ValueFor(string owner) =>
        Value is not 0 and ulong handle ? handle : throw new ObjectDisposedException(owner);

    public void Dispose()
    {
        GC.SuppressFinalize(this);
        long handle = Interlocked.Exchange(ref value, 0);
        if (handle == 0)
            return;
        cilica_release((ulong)handle);
        if (hostBytes > 0)
            GC.RemoveMemoryPressure(hostBytes);
    }
}
