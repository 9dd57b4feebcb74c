using System.Runtime.CompilerServices;

namespace Cilica;

/// <summary>A point in a stream, which is reached when the work queued before it has finished.</summary>
public sealed unsafe class DeviceEvent : IDisposable
{
    private readonly NativeHandle handle;

    internal DeviceEvent(Launcher launcher)
    {
        using NativeStream.Turn turn = launcher.TakeTurn();
        ulong recorded;
        cilica_event_record(turn.Handle, &recorded).Check();
        handle = new NativeHandle(recorded);
        Device = launcher.Owner;
    }

    /// <summary>The device on which the event was recorded.</summary>
    public Device Device { get; }

    /// <summary>Whether the work before the event has finished. This neither waits nor throws a fault.</summary>
    public bool IsReached
    {
        get
        {
            uint isReached;
            cilica_event_is_reached(Handle, &isReached).Check();
            GC.KeepAlive(this);
            return isReached != 0;
        }
    }

    internal ulong Handle => handle.ValueFor(nameof(DeviceEvent));

    internal ulong HandleOrZero => handle.Value;

    /// <summary>Waits until the event is reached.</summary>
    /// <exception cref="KernelFaultException">A kernel on the event's stream faulted.</exception>
    public void Synchronize()
    {
        cilica_event_synchronize(Handle).Check();
        GC.KeepAlive(this);
    }

    /// <summary>Waits until the event is reached, without holding the calling thread.</summary>
    /// <inheritdoc cref="Launcher.SynchronizeAsync"/>
    public Task SynchronizeAsync(CancellationToken cancellationToken = default) =>
        AsyncWait.For(this, Synchronize, ownsEvent: false, cancellationToken);

    /// <summary>Lets a program <c>await</c> the event.</summary>
    public TaskAwaiter GetAwaiter() => SynchronizeAsync().GetAwaiter();

    /// <summary>Waits for both events, and gives the time between them by the device's clock.</summary>
    /// <param name="start">An earlier event of the same device.</param>
    /// <exception cref="KernelFaultException">A kernel on either event's stream faulted.</exception>
    public TimeSpan Since(DeviceEvent start)
    {
        double seconds;
        cilica_event_get_elapsed(Require.NotNull(start, nameof(start)).Handle, Handle, &seconds).Check();
        GC.KeepAlive(start);
        GC.KeepAlive(this);
        return TimeSpan.FromTicks((long)Math.Round(seconds * TimeSpan.TicksPerSecond));
    }

    /// <summary>Frees the event. Streams that were told to wait for it still do. Never throws.</summary>
    public void Dispose() => handle.Dispose();
}
