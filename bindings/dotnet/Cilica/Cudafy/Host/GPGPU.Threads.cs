namespace Cudafy.Host;

// Any thread may use a device at any time, so only the lock has an effect here.
public abstract partial class GPGPU
{
    [ThreadStatic]
    private static GPGPU? current;

    private readonly object programLock = new();
    private volatile int lockDepth;

    /// <summary>Whether this thread last got, locked or chose this device. Calls work either way.</summary>
    public bool IsCurrentContext => current == this;

    /// <summary>Whether <see cref="EnableMultithreading"/> was called last. Threads work either way.</summary>
    public bool IsMultithreadingEnabled { get; private set; }

    /// <summary>Whether some thread holds the lock.</summary>
    public bool IsLocked => lockDepth > 0;

    /// <summary>Sets <see cref="IsCurrentContext"/> for this thread.</summary>
    public void SetCurrentContext() => current = this;

    /// <summary>Sets <see cref="IsMultithreadingEnabled"/>.</summary>
    public void EnableMultithreading() => IsMultithreadingEnabled = true;

    /// <summary>Clears <see cref="IsMultithreadingEnabled"/>.</summary>
    public void DisableMultithreading() => IsMultithreadingEnabled = false;

    /// <summary>Waits until no other thread holds the device's lock, and takes it. Calls may nest.</summary>
    public void Lock()
    {
        Monitor.Enter(programLock);
        lockDepth++;
        SetCurrentContext();
    }

    /// <summary>Undoes one <see cref="Lock"/> of this thread, if there is one.</summary>
    public void Unlock()
    {
        if (!Monitor.IsEntered(programLock))
            return;
        lockDepth--;
        Monitor.Exit(programLock);
    }
}
