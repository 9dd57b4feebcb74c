namespace Cilica;

/// <summary>Times queued work by the device's own clock. <see cref="Launcher.StartTimer"/> makes one.</summary>
public sealed class DeviceTimer : IDisposable
{
    private readonly Launcher launcher;
    private readonly DeviceEvent start;

    internal DeviceTimer(Launcher launcher)
    {
        this.launcher = launcher;
        start = launcher.RecordEvent();
    }

    /// <summary>Waits for the work queued so far, and gives the time from the timer's start to its end.</summary>
    /// <remarks>A later call measures from the same start.</remarks>
    /// <exception cref="KernelFaultException">A kernel faulted.</exception>
    public TimeSpan Stop()
    {
        using DeviceEvent end = launcher.RecordEvent();
        return end.Since(start);
    }

    /// <summary>Frees the timer. Never throws.</summary>
    public void Dispose() => start.Dispose();
}
