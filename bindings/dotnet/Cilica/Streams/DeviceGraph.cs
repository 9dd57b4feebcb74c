namespace Cilica;

/// <summary>Records launches and copies instead of running them, for <see cref="Launcher.Replay"/>.</summary>
/// <remarks>
/// Numbers and structs are read when they are recorded, and device arrays when the work runs. The graph keeps those
/// arrays' memory until it is disposed. Plain arrays, events and waits cannot be recorded.
/// </remarks>
public sealed unsafe class DeviceGraph : Launcher, IDisposable
{
    private readonly NativeStream stream;

    internal DeviceGraph(Device device)
    {
        Device = device;
        stream = NativeStream.GraphOn(device);
    }

    /// <summary>The device on which the work will run.</summary>
    public Device Device { get; }

    internal override Device Owner => Device;

    // Only compiled code can be recorded.
    internal override bool Emulates => false;

    /// <summary>A graph runs nothing itself, so this always throws.</summary>
    public override void Synchronize() =>
        throw new InvalidOperationException("A graph only records. Wait for the device or stream that replays it.");

    /// <summary>Frees the graph. Replays that are queued still run. Never throws.</summary>
    public void Dispose() => stream.Dispose();

    internal override NativeStream.Turn TakeTurn() => stream.TakeTurn(this, nameof(DeviceGraph));
}
