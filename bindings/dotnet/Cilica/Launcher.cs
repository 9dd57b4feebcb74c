using System.Runtime.CompilerServices;

namespace Cilica;

/// <summary>Something that takes kernels and copies in order: a <see cref="Device"/>, a stream or a graph.</summary>
/// <remarks>Any thread may use it. The CPU device does each piece of work in the call that queues it.</remarks>
public abstract partial class Launcher
{
    private protected Launcher() { }

    internal abstract Device Owner { get; }

    internal virtual bool Emulates => Owner.Kind == DeviceKind.Emulator;

    /// <summary>Waits until everything queued here has finished.</summary>
    /// <exception cref="KernelFaultException">A kernel faulted.</exception>
    public abstract void Synchronize();

    /// <summary>Waits for everything queued here so far, without holding the calling thread.</summary>
    /// <param name="cancellationToken">
    /// Ends the wait, not the work: no device can stop a kernel. A fault is then left for the next wait.
    /// </param>
    /// <returns>A task that fails with <see cref="KernelFaultException"/> if a kernel faulted.</returns>
    public Task SynchronizeAsync(CancellationToken cancellationToken = default)
    {
        DeviceEvent end = RecordEvent();
        // Only a wait for the whole device reports the faults of its other streams.
        Action throwFault = this is Device { HasStreams: true } ? Synchronize : end.Synchronize;
        return AsyncWait.For(end, throwFault, ownsEvent: true, cancellationToken);
    }

    /// <summary>Lets a program <c>await</c> a device or a stream.</summary>
    public TaskAwaiter GetAwaiter() => SynchronizeAsync().GetAwaiter();

    /// <summary>Makes an event that is reached when the work queued here so far has finished.</summary>
    public DeviceEvent RecordEvent() => new(this);

    /// <summary>Holds back later work until an event is reached.</summary>
    /// <remarks>The calling thread goes on at once, unless the event is of another device.</remarks>
    public void WaitFor(DeviceEvent point)
    {
        using NativeStream.Turn turn = TakeTurn();
        if (Require.NotNull(point, nameof(point)).Device == Owner)
            cilica_stream_wait_event(turn.Handle, point.Handle).Check();
        else
            point.Synchronize();
        GC.KeepAlive(point);
    }

    /// <summary>Starts to time the work that is queued here from now on.</summary>
    public DeviceTimer StartTimer() => new(this);

    /// <summary>Queues a copy of every element to the start of another array, which must be long enough.</summary>
    /// <remarks>The two may overlap. A copy between two devices passes through the host, and is waited for.</remarks>
    public void Copy<T>(DeviceArray<T> source, DeviceArray<T> destination) where T : struct =>
        Require.NotNull(destination, nameof(destination)).Memory
            .CopyFrom(Require.NotNull(source, nameof(source)).Memory, 0, 0, source.LongLength, this);

    /// <summary>Queues a copy of every element to the start of a device array, which must be long enough.</summary>
    /// <remarks>Leave the source unchanged until the copy has finished.</remarks>
    public void Copy<T>(PinnedArray<T> source, DeviceArray<T> destination) where T : struct =>
        Require.NotNull(destination, nameof(destination)).Memory
            .WriteAsync(Require.NotNull(source, nameof(source)).Memory, source.ByteOffset, 0, source.LongLength, this);

    /// <summary>Queues a copy of every element to the start of a pinned array, which must be long enough.</summary>
    /// <remarks>Wait before reading the destination.</remarks>
    public void Copy<T>(DeviceArray<T> source, PinnedArray<T> destination) where T : struct
    {
        long count = Require.NotNull(source, nameof(source)).LongLength;
        Require.Range("copy", "pinned", Require.NotNull(destination, nameof(destination)).LongLength, 0, count);
        source.Memory.ReadAsync(destination.Memory, destination.ByteOffset, 0, count, this);
    }

    /// <summary>Queues the zeroing of every element.</summary>
    public void Clear<T>(DeviceArray<T> array) where T : struct =>
        Require.NotNull(array, nameof(array)).Memory.Clear(0, array.LongLength, this);

    /// <summary>Queues all that a graph has recorded, for much less than it would cost piece by piece.</summary>
    public void Replay(DeviceGraph graph)
    {
        using NativeStream.Turn recorded = Require.NotNull(graph, nameof(graph)).TakeTurn(), turn = TakeTurn();
        cilica_graph_replay(recorded.Handle, turn.Handle).Check();
    }

    internal abstract NativeStream.Turn TakeTurn();
}
