namespace Cilica;

/// <summary>Turns the wait for an event into a task.</summary>
internal static class AsyncWait
{
    /// <summary>Calls <paramref name="throwFault"/> once the event is reached, unless cancelled by then.</summary>
    /// <remarks>A fault is reported only once, so a cancelled wait must leave it for the next.</remarks>
    public static async Task For(DeviceEvent point, Action throwFault, bool ownsEvent, CancellationToken token)
    {
        using DeviceEvent? owned = ownsEvent ? point : null;
        token.ThrowIfCancellationRequested();
        if (!point.IsReached)
        {
            // The wait sleeps on a thread of its own, so that long kernels cannot starve the pool.
            await Task.Factory
                .StartNew(Sleep, point, CancellationToken.None, TaskCreationOptions.LongRunning, TaskScheduler.Default)
                .ContinueWith(static _ => { }, token, TaskContinuationOptions.None, TaskScheduler.Default)
                .ConfigureAwait(false);
        }
        throwFault();
    }

    // Whatever makes this fail, such as a lost device or a disposed event, also fails the call that follows it.
    private static void Sleep(object? point)
    {
        cilica_event_sleep(((DeviceEvent)point!).HandleOrZero);
        GC.KeepAlive(point);
    }
}
