using System.Collections.Concurrent;

namespace Cilica.Interop;

/// <summary>Disposes what finalizers hand over.</summary>
/// <remarks>A release can wait for a long kernel, and the whole process shares one finalizer thread.</remarks>
internal static class Orphans
{
    private static readonly ConcurrentQueue<IDisposable> Waiting = new();
    private static readonly object Releasing = new();
    private static int isScheduled;

    public static void Add(IDisposable orphan)
    {
        Waiting.Enqueue(orphan);
        if (Interlocked.Exchange(ref isScheduled, 1) == 0)
            ThreadPool.UnsafeQueueUserWorkItem(static _ => ReleaseAll(), null);
    }

    /// <summary>If memory ran out, frees what is unreachable, so that the call is worth one more try.</summary>
    /// <remarks>The collector feels no pressure from a GPU's memory, so undisposed arrays may still hold it.</remarks>
    public static bool MadeRoomAfter(cilica_status status)
    {
        if (status != cilica_status.CILICA_ERROR_OUT_OF_MEMORY)
            return false;
        GC.Collect();
        GC.WaitForPendingFinalizers();
        ReleaseAll();
        return true;
    }

    private static void ReleaseAll()
    {
        lock (Releasing)
        {
            Interlocked.Exchange(ref isScheduled, 0);
            while (Waiting.TryDequeue(out IDisposable? orphan))
                orphan.Dispose();
        }
    }
}
