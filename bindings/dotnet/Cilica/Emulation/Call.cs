namespace Cilica.Emulation;

/// <summary>One thread's part in a barrier or a warp call.</summary>
internal sealed class Call(string member, bool isBarrier)
{
    public string Member => member;

    public bool IsBarrier => isBarrier;

    public bool Vote { get; set; }

    public object? Value { get; set; }

    public int SourceLane { get; set; }

    /// <summary>For a barrier the number of votes, and for a warp call their bits.</summary>
    public uint Votes { get; private set; }

    public object? Received { get; private set; }

    public CodePlace Place { get; private set; } = CodePlace.Unknown;

    // Devices hold a lane at the end of each pass of a loop. Here it has already gone on to its next call, so it is
    // treated as if it were still there.
    private CodePlace? endOfPass;

    // It has gone back in the code by no loop that can be seen, as on Mono when that gives no IL offsets.
    private bool isAstray;

    private CodePlace HeldAt => endOfPass ?? Place;

    /// <summary>Completes the barrier that all these threads are in.</summary>
    public static void CompleteBarrier(List<KernelThread> threads)
    {
        int votes = threads.Count(thread => thread.Call!.Vote);
        foreach (KernelThread thread in threads)
            thread.Call!.Votes = (uint)votes;
    }

    /// <summary>Completes the call that is first in the code, so that lanes which have parted meet again.</summary>
    /// <param name="lanes">The lanes of one warp that are in a warp call.</param>
    /// <returns>Those that go on, or null if there is no telling which call is first.</returns>
    public static List<KernelThread>? CompleteFirst(List<KernelThread> lanes)
    {
        List<KernelThread> first;
        while (true)
        {
            CodePlace lowest = lanes.Select(lane => lane.Call!.HeldAt).Aggregate((a, b) => b.IsBefore(a) ? b : a);
            first = lanes.FindAll(lane => !lowest.IsBefore(lane.Call!.HeldAt));
            if (first.TrueForAll(lane => lane.Call!.endOfPass is null))
                break;
            first.ForEach(lane => lane.Call!.endOfPass = null);
        }
        if (first.Exists(lane => lane.Call!.Member != first[0].Call!.Member)
            || (first.Count < lanes.Count && lanes.Exists(lane => lane.Call!.isAstray)))
        {
            return null;
        }

        var values = new object?[Warp.Size];
        uint votes = 0;
        foreach (KernelThread lane in first)
        {
            values[lane.Lane] = lane.Call!.Value;
            votes |= (lane.Call.Vote ? 1u : 0u) << lane.Lane;
        }
        foreach (KernelThread lane in first)
        {
            lane.Call!.Votes = votes;
            lane.Call.Received = values[lane.Call.SourceLane];
        }
        return first;
    }

    public void Locate(CodePlace place, Call? previous)
    {
        Place = place;
        endOfPass = isBarrier ? null : previous?.Place.EndOfPassOnWayTo(place);
        isAstray = endOfPass is null && previous?.Place.IsBefore(place) == false;
    }

    public bool IsSameAs(Call other) => member == other.Member && Place.IsSameAs(other.Place);
}
