using System.Collections.Concurrent;
using Cilica;

namespace Cudafy.Host;

// Streams above 0 are made on first use. They wait for the default stream's earlier work, and it for theirs.
public abstract partial class GPGPU
{
    private const int DefaultStream = -1;

    private readonly ConcurrentDictionary<int, DeviceStream> streams = new();
    private DeviceTimer? timer;

    /// <summary>Makes a stream now, and not on first use.</summary>
    public void CreateStream(int streamId) => Errors.Guard(() => StreamOf(streamId));

    /// <summary>The <see cref="Launcher"/> behind a stream, for queueing work through the Cilica API.</summary>
    public object GetStream(int streamId) => Errors.Guard(() => StreamOf(streamId));

    /// <summary>Waits for the work of a stream. Stream 0 is the default stream, which follows all others.</summary>
    /// <exception cref="CudafyHostException">A kernel faulted.</exception>
    public void SynchronizeStream(int streamId = 0) => Errors.Guard(() => StreamOf(streamId).Synchronize());

    /// <summary>Waits until everything launched on the device has finished.</summary>
    /// <exception cref="CudafyHostException">A kernel faulted.</exception>
    public void Synchronize() => SynchronizeStream();

    /// <summary>Waits for a stream, and frees it.</summary>
    public void DestroyStream(int streamId)
    {
        if (!streams.TryRemove(streamId, out DeviceStream? stream))
            return;
        using (stream)
            Errors.Guard(stream.Synchronize);
    }

    /// <summary>Waits for every stream, and frees it.</summary>
    public void DestroyStreams()
    {
        foreach (int streamId in streams.Keys)
            DestroyStream(streamId);
    }

    /// <summary>Starts timing on the device, after the work launched so far.</summary>
    public void StartTimer() => Interlocked.Exchange(ref timer, Errors.Guard(Device.StartTimer))?.Dispose();

    /// <summary>Waits for the work launched, and gives the milliseconds since <see cref="StartTimer"/>.</summary>
    public float StopTimer()
    {
        DeviceTimer running = timer
            ?? throw new CudafyHostException("The timer is not running. Call StartTimer first.");
        return (float)Errors.Guard(running.Stop).TotalMilliseconds;
    }

    internal Launcher StreamOf(int streamId)
    {
        if (streamId <= 0)
            return Device;
        if (streams.TryGetValue(streamId, out DeviceStream? known))
            return known;
        lock (gate)
            return streams.GetOrAdd(streamId, _ => Device.CreateStream());
    }

    // Unlike DestroyStreams, this throws no fault.
    private void ReleaseStreams()
    {
        foreach (DeviceStream stream in streams.Values)
            stream.Dispose();
        streams.Clear();
        Interlocked.Exchange(ref timer, null)?.Dispose();
    }
}
