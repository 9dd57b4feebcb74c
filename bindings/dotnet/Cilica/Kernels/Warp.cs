using Cilica.Emulation;

namespace Cilica;

/// <summary>32 neighbouring threads of a block, which can exchange values directly. For use inside kernels.</summary>
/// <remarks>A shuffle's width is a power of two that splits the warp into groups, each with its own lane 0.</remarks>
public static partial class Warp
{
    /// <summary>The number of threads in a warp.</summary>
    public const int Size = 32;

    /// <summary>This thread's position in its warp.</summary>
    public static int Lane => KernelThread.For(nameof(Warp)).Lane;

    /// <summary>Tells whether any lane's condition is true.</summary>
    public static bool Any(bool condition) => KernelThread.For(nameof(Warp)).Ballot(condition) != 0;

    /// <summary>Tells whether every lane's condition is true.</summary>
    public static bool All(bool condition) => KernelThread.For(nameof(Warp)).Ballot(!condition) == 0;

    /// <summary>Gives one bit for each lane, set where its condition is true.</summary>
    public static uint Ballot(bool condition) => KernelThread.For(nameof(Warp)).Ballot(condition);

    /// <summary>Waits until every lane is here.</summary>
    public static void Barrier() => KernelThread.For(nameof(Warp)).Ballot(false);

    /// <summary>Gives the value of another lane.</summary>
    public static T Shuffle<T>(T value, int lane, int width = Size) =>
        KernelThread.For(nameof(Warp)).Shuffle(value, SegmentStart(width) + (lane & (width - 1)));

    /// <summary>Gives the value of the lane <paramref name="delta"/> below, or this one's if there is none.</summary>
    public static T ShuffleUp<T>(T value, int delta, int width = Size) => KernelThread.For(nameof(Warp))
        .Shuffle(value, (uint)delta <= (uint)(Lane - SegmentStart(width)) ? Lane - delta : Lane);

    /// <summary>Gives the value of the lane <paramref name="delta"/> above, or this one's if there is none.</summary>
    public static T ShuffleDown<T>(T value, int delta, int width = Size) => KernelThread.For(nameof(Warp))
        .Shuffle(value, (uint)delta < (uint)(SegmentStart(width) + width - Lane) ? Lane + delta : Lane);

    /// <summary>Gives the value of the lane whose number is this one's XOR <paramref name="mask"/>.</summary>
    public static T ShuffleXor<T>(T value, int mask, int width = Size) => KernelThread.For(nameof(Warp))
        .Shuffle(value, (uint)(Lane ^ mask) < (uint)(SegmentStart(width) + width) ? Lane ^ mask : Lane);

    private static int SegmentStart(int width) => (uint)(width - 1) < Size && (width & (width - 1)) == 0
        ? Lane & -width
        : throw new ArgumentOutOfRangeException(nameof(width), "A shuffle's width is a power of two, up to 32.");
}
