using System.Runtime.CompilerServices;

namespace Cilica.Emulation;

/// <summary>One thread of an emulated launch: what the .NET bodies of Grid, Block and Warp work on.</summary>
internal sealed class KernelThread(Scheduler scheduler, Dim3 blockIndex, int number)
{
    [ThreadStatic]
    private static KernelThread? current;

    public static KernelThread? Current
    {
        get => current;
        set => current = value;
    }

    public Scheduler Scheduler => scheduler;

    public Dim3 BlockIndex => blockIndex;

    /// <summary>The position in the block, with X varying fastest.</summary>
    public int Number => number;

    public int Lane => number % Warp.Size;

    public Dim3 Index
    {
        get
        {
            Dim3 size = scheduler.BlockSize;
            return new Dim3(number % size.X, number / size.X % size.Y, number / size.X / size.Y);
        }
    }

    /// <summary>The real thread that holds this one's stack. Null until it starts.</summary>
    public Carrier? Carrier { get; set; }

    /// <summary>The barrier or warp call that it is in, or was in last.</summary>
    public Call? Call { get; private set; }

    /// <summary>The shared arrays that it has been given, in order.</summary>
    public List<Array> SharedArrays => field ??= [];

    /// <exception cref="InvalidOperationException">The caller is not a kernel.</exception>
    public static KernelThread For(string type, [CallerMemberName] string member = "") =>
        current ?? throw new InvalidOperationException(
            $"{type}.{member} works only inside a kernel. Start the method with Launch instead of calling it.");

    public static void Fence(string type)
    {
        For(type);
        Thread.MemoryBarrier();
    }

    /// <summary>An element of a device array of any rank. The indices that it lacks are 0.</summary>
    public static ref T Element<T>(DeviceMemory memory, long i, long j = 0, long k = 0)
    {
        Scheduler scheduler = (current ?? throw DeviceMemory.IndexedOnHost()).Scheduler;
        Shape shape = memory.Shape;
        long row = (Checked(i, shape.Length0) * shape.Length1) + Checked(j, shape.Length1);
        return ref scheduler.Memory.Element<T>(memory, (row * shape.Length2) + Checked(k, shape.Length2));
    }

    /// <summary>Waits for the block, and counts the threads whose condition is true.</summary>
    public int Barrier(bool condition, [CallerMemberName] string member = "") =>
        (int)Wait(new Call(member, isBarrier: true) { Vote = condition }).Votes;

    /// <summary>Waits for the lanes that make the same call, and gives a bit for each true condition.</summary>
    public uint Ballot(bool condition, [CallerMemberName] string member = "") =>
        Wait(new Call(member, isBarrier: false) { Vote = condition }).Votes;

    /// <summary>Gives another lane's value, or this one's if that lane does not make the same call.</summary>
    public T Shuffle<T>(T value, int lane, [CallerMemberName] string member = "") =>
        Wait(new Call(member, isBarrier: false) { Value = value, SourceLane = lane }).Received is T other
            ? other
            : value;

    public CodePlace FindPlace() => scheduler.HasPlaces ? CodePlace.Here() : CodePlace.Unknown;

    private static long Checked(long index, long length) =>
        (ulong)index < (ulong)length ? index : throw Faults.BadIndex(index, length);

    private Call Wait(Call call)
    {
        call.Locate(FindPlace(), Call);
        Call = call;
        scheduler.Wait(this);
        return call;
    }
}
