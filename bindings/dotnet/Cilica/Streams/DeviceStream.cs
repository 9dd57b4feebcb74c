using System.Diagnostics.CodeAnalysis;

namespace Cilica;

/// <summary>A line of work on a device that runs in order, and alongside the device's other streams.</summary>
/// <remarks>
/// Streams wait for each other only through <see cref="Launcher.WaitFor"/>. Work given to the <see cref="Device"/>
/// itself keeps its place among all of them: it starts after their earlier work, and before their later work.
/// </remarks>
[SuppressMessage("Naming", "CA1711", Justification = "GPU programmers know it as a stream.")]
public sealed class DeviceStream : Launcher, IDisposable
{
    private readonly NativeStream stream;

    internal DeviceStream(Device device, NativeStream stream)
    {
        Device = device;
        this.stream = stream;
    }

    /// <summary>Frees a stream that was not disposed.</summary>
    ~DeviceStream() => Orphans.Add(stream);

    /// <summary>The device on which the work runs.</summary>
    public Device Device { get; }

    internal override Device Owner => Device;

    /// <summary>Waits until everything queued on this stream has finished.</summary>
    /// <exception cref="KernelFaultException">A kernel on this stream faulted.</exception>
    public override void Synchronize()
    {
        using NativeStream.Turn turn = TakeTurn();
        cilica_stream_synchronize(turn.Handle).Check();
    }

    /// <summary>Frees the stream once its work has finished. Never throws.</summary>
    /// <remarks>A fault that was not yet reported is thrown by the next wait for the device.</remarks>
    public void Dispose()
    {
        GC.SuppressFinalize(this);
        stream.Dispose();
    }

    internal override NativeStream.Turn TakeTurn() => stream.TakeTurn(this);
}
