namespace Cilica;

/// <summary>A stream of the native library, and its order with the other streams of its device.</summary>
/// <remarks>
/// Native streams never wait for each other. Here a device's main stream waits for the earlier work of its branches,
/// and they wait for its earlier work, so that a program which adds one stream has no race with the rest of its code.
/// </remarks>
internal sealed unsafe class NativeStream : IDisposable
{
    private readonly NativeHandle handle;
    private readonly NativeStream? main;
    private volatile NativeStream[] branches = [];

    // Counts of turns: this stream's own, the main stream's when this branch last followed it, and the reverse.
    private long turns, mainTurnsFollowed, turnsFollowedByMain;

    private NativeStream(ulong handle, NativeStream? main)
    {
        this.handle = new NativeHandle(handle);
        this.main = main;
    }

    /// <summary>Whether there has ever been a branch, whose fault may not have been reported yet.</summary>
    public bool HasBranched { get; private set; }

    public static NativeStream MainOf(Device device)
    {
        ulong handle;
        cilica_device_get_stream(device.Handle, &handle).Check();
        return new NativeStream(handle, null);
    }

    public static NativeStream GraphOn(Device device)
    {
        ulong handle;
        cilica_graph_create(device.Handle, &handle).Check();
        return new NativeStream(handle, null);
    }

    public NativeStream Branch(Device device)
    {
        ulong created;
        cilica_stream_create(device.Handle, &created).Check();
        var branch = new NativeStream(created, this);
        lock (handle)
        {
            HasBranched = true;
            branches = [.. branches, branch];
        }
        return branch;
    }

    /// <summary>Readies the stream for one call. The turn keeps <paramref name="user"/> from its finalizer.</summary>
    public Turn TakeTurn(object? user, string noun = nameof(DeviceStream))
    {
        ulong value = handle.ValueFor(noun);
        if (main != null)
            Follow(main, ref mainTurnsFollowed);
        else if (branches.Length != 0)
            FollowBranches();
        return new Turn(this, value, user);
    }

    public void Dispose()
    {
        if (main != null)
        {
            lock (main.handle)
            {
                try
                {
                    main.Follow(this, ref turnsFollowedByMain);
                    Interlocked.Increment(ref main.turns);
                }
                catch (Exception error) when (error is CilicaException or ObjectDisposedException)
                {
                    // A lost device fails the next call as well, and a disposed stream has no work left.
                }
                main.branches = [.. main.branches.Where(branch => branch != this)];
            }
        }
        handle.Dispose();
    }

    private void FollowBranches()
    {
        lock (handle)
        {
            foreach (NativeStream branch in branches)
                Follow(branch, ref branch.turnsFollowedByMain);
        }
    }

    private void Follow(NativeStream leader, ref long followed)
    {
        long now = Interlocked.Read(ref leader.turns);
        if (now == Interlocked.Read(ref followed))
            return;
        ulong marker;
        cilica_event_record(leader.handle.Value, &marker).Check();
        try
        {
            cilica_stream_wait_event(handle.Value, marker).Check();
        }
        finally
        {
            cilica_release(marker);
        }
        Interlocked.Exchange(ref followed, now);
    }

    /// <summary>It is counted when it ends: only then is its work there for another stream to wait for.</summary>
    public readonly struct Turn(NativeStream stream, ulong handle, object? user) : IDisposable
    {
        public ulong Handle => handle;

        public void Dispose()
        {
            Interlocked.Increment(ref stream.turns);
            GC.KeepAlive(user);
        }
    }
}
