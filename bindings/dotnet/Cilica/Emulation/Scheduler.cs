using System.Reflection;
using System.Runtime.CompilerServices;

namespace Cilica.Emulation;

/// <summary>Runs the threads of a launch one at a time, in the order of their numbers, block after block.</summary>
/// <remarks>
/// A thread runs until it returns or waits. One that waits keeps its stack, so the next starts on another carrier.
/// Only the carrier whose turn it is touches this object, which therefore has no lock.
/// </remarks>
internal sealed class Scheduler
{
    // Enough for any kernel that fits a device, and 1,024 of them fit a 32-bit process.
    private const int StackBytes = 512 * 1024;

    private readonly MethodInfo kernel;
    private readonly Action body;
    private readonly Func<KernelThread, string> describe;
    private readonly int threadsPerBlock;
    private readonly long blocks;

    private readonly Carrier caller = new();
    private readonly List<Carrier> idle = [];
    private readonly Queue<KernelThread> ready = new();
    private readonly List<KernelThread> inWarpCalls = [], atBarrier = [];

    private long blockNumber;
    private Dim3 blockIndex;
    private int started;
    private Exception? failure;

    public Scheduler(
        MethodInfo kernel, Action body, Dim3 grid, BlockShape block, LaunchMemory memory,
        Func<KernelThread, string> describe)
    {
        this.kernel = kernel;
        this.body = body;
        this.describe = describe;
        HasPlaces = !MethodCode.Of(kernel).IsOptimized;
        BlockCount = grid;
        BlockSize = block.Threads;
        Memory = memory;
        Shared = new SharedMemory(block.SharedBytes);
        threadsPerBlock = BlockSize.X * BlockSize.Y * BlockSize.Z;
        blocks = (long)grid.X * grid.Y * grid.Z;
    }

    /// <summary>Whether the kernel's code lets a thread's <see cref="CodePlace"/> be known.</summary>
    public bool HasPlaces { get; }

    public Dim3 BlockCount { get; }

    public Dim3 BlockSize { get; }

    public LaunchMemory Memory { get; }

    public SharedMemory Shared { get; }

    /// <summary>Returns when every thread has ended, and throws the first fault.</summary>
    public void Run()
    {
        if (blocks == 0)
            return;
        KernelTraceListener.Register();
        KernelThread? outer = KernelThread.Current;
        try
        {
            Carry(caller, Next());
        }
        finally
        {
            KernelThread.Current = outer;
            Shared.Dispose();
        }
        if (failure != null)
            throw failure;
    }

    /// <summary>Runs other threads until the call that this one is in is complete.</summary>
    public void Wait(KernelThread thread)
    {
        if (failure is null)
        {
            (thread.Call!.IsBarrier ? atBarrier : inWarpCalls).Add(thread);
            KernelThread next = Next()!;
            if (next != thread)
            {
                HandOver(next);
                thread.Carrier!.Sleep();
            }
        }
        if (failure != null)
            throw new OperationCanceledException("This thread is stopped, because its kernel has faulted.");
    }

    // CodePlace reads the stack down to this frame.
    [MethodImpl(MethodImplOptions.NoInlining)]
    private void Carry(Carrier self, KernelThread? thread)
    {
        while (thread != null)
        {
            thread.Carrier = self;
            KernelThread.Current = thread;
            try
            {
                body();
            }
            catch (Exception error)
            {
                failure ??= Faults.From(error, kernel, thread, describe(thread));
            }

            thread = Next();
            if (thread is null)
            {
                idle.ForEach(carrier => carrier.Wake(null));
            }
            else if (thread.Carrier != null || idle.Contains(caller))
            {
                idle.Add(self);
                HandOver(thread);
                thread = self.Sleep();
            }
        }
    }

    private void HandOver(KernelThread next)
    {
        Carrier? carrier = next.Carrier;
        if (carrier is null && idle.Count != 0)
        {
            carrier = idle.Contains(caller) ? caller : idle[idle.Count - 1];
            idle.Remove(carrier);
        }
        if (carrier != null)
        {
            carrier.Wake(next);
            return;
        }

        try
        {
            new Thread(() => Carry(new Carrier(), next), StackBytes) { IsBackground = true, Name = "Cilica kernel" }
                .Start();
        }
        catch (SystemException error)
        {
            failure = new CilicaException(
                $"The Emulator cannot start a real thread for {describe(next)}. Use a smaller block. {error.Message}");
            HandOver(Next()!);
        }
    }

    private KernelThread? Next()
    {
        while (ready.Count == 0)
        {
            bool isWarpStarted = started % Warp.Size == 0 || started == threadsPerBlock;
            if (failure != null)
            {
                Resume([.. inWarpCalls, .. atBarrier]);
                return ready.Count == 0 ? null : ready.Dequeue();
            }
            if (inWarpCalls.Count != 0 && isWarpStarted)
                CompleteWarpCall();
            else if (started < threadsPerBlock)
                return new KernelThread(this, blockIndex, started++);
            else if (atBarrier.Count != 0)
                CompleteBarrier();
            else if (!StartNextBlock())
                return null;
        }
        return ready.Dequeue();
    }

    private bool StartNextBlock()
    {
        if (++blockNumber == blocks)
            return false;
        long row = blockNumber / BlockCount.X;
        blockIndex = new Dim3((int)(blockNumber % BlockCount.X), (int)(row % BlockCount.Y), (int)(row / BlockCount.Y));
        started = 0;
        Shared.Clear();
        return true;
    }

    private void CompleteWarpCall()
    {
        int warp = inWarpCalls[0].Number / Warp.Size;
        List<KernelThread> lanes = inWarpCalls.FindAll(thread => thread.Number / Warp.Size == warp);
        if (Call.CompleteFirst(lanes) is List<KernelThread> first)
        {
            Resume(first);
            return;
        }
        failure = new CilicaException(
            $"In {Kernel.NameOf(kernel)}, the warp of {describe(lanes[0])} is in several calls at once "
            + $"({string.Join(", ", lanes.Select(lane => lane.Call!.Member).Distinct())}), and the Emulator cannot "
            + "tell which is first. Build the kernel in the Debug configuration. On Mono, also pass --debug.");
    }

    // A thread that has returned is in no list, and so counts as arrived.
    private void CompleteBarrier()
    {
        KernelThread first = atBarrier[0];
        if (atBarrier.Find(thread => !thread.Call!.IsSameAs(first.Call!)) is KernelThread other)
        {
            failure = Faults.DivergentBarrier(kernel, other, describe(other), describe(first));
            return;
        }
        Call.CompleteBarrier(atBarrier);
        Resume([.. atBarrier]);
    }

    private void Resume(List<KernelThread> threads)
    {
        Shared.Reconcile();
        var resumed = new HashSet<KernelThread>(threads);
        inWarpCalls.RemoveAll(resumed.Contains);
        atBarrier.RemoveAll(resumed.Contains);
        foreach (KernelThread thread in threads.OrderBy(thread => thread.Number))
            ready.Enqueue(thread);
    }
}
