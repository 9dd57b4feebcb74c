namespace Cilica.Interop;

/// <summary>Owns one count of a native handle.</summary>
/// <remarks>
/// The library treats a stale handle as an error, so a race with Dispose needs no SafeHandle to guard against it.
/// Callers keep this object alive across a call, or the finalizer could cause that error.
/// </remarks>
internal class NativeHandle(ulong handle) : IDisposable
{
    private long value = (long)handle;

    ~NativeHandle() => Release();

    /// <summary>Zero once disposed.</summary>
    public ulong Value => (ulong)Volatile.Read(ref value);

    public void Dispose()
    {
        Release();
        GC.SuppressFinalize(this);
    }

    private void Release() => cilica_release((ulong)Interlocked.Exchange(ref value, 0));
}
