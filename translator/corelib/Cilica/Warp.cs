using System;
using Cilica.Intrinsics;

namespace Cilica;

public static unsafe partial class Warp
{
    public const int Size = 32;

    public static int Lane
    {
        get
        {
            Dim3 thread = Block.ThreadIndex;
            return ((thread.Z * Block.Size.Y + thread.Y) * Block.Size.X + thread.X) & (Size - 1);
        }
    }

    public static uint Ballot(bool condition) => Machine.Ballot(condition);

    public static bool Any(bool condition) => Ballot(condition) != 0;

    public static bool All(bool condition) => !Any(!condition);

    public static void Barrier() => Machine.WarpBarrier();

    public static T Shuffle<T>(T value, int lane, int width = Size) =>
        From(value, SegmentStart(width) + (lane & (width - 1)));

    public static T ShuffleUp<T>(T value, int delta, int width = Size) =>
        From(value, (uint)delta <= (uint)(Lane - SegmentStart(width)) ? Lane - delta : Lane);

    public static T ShuffleDown<T>(T value, int delta, int width = Size) =>
        From(value, (uint)delta < (uint)(SegmentStart(width) + width - Lane) ? Lane + delta : Lane);

    // As on CUDA, a lane may read an earlier segment but not a later one.
    public static T ShuffleXor<T>(T value, int mask, int width = Size) =>
        From(value, (uint)(Lane ^ mask) < (uint)(SegmentStart(width) + width) ? Lane ^ mask : Lane);

    static int SegmentStart(int width)
    {
        if ((uint)(width - 1) >= Size || (width & (width - 1)) != 0)
            throw new ArgumentOutOfRangeException(nameof(width), "A shuffle's width is a power of two, up to 32.");
        return Lane & -width;
    }

    static T From<T>(T value, int lane)
    {
        if (!TypeInfo.IsPlain<T>())
            Machine.Refuse(RefusalCode.HeapObject, "Shuffling a reference");
        var padded = new Padded<T> { Value = value };
        var words = (int*)&padded;
        words[0] = Machine.Shuffle(words[0], lane);
        if (TypeInfo.Size<T>() > 4)
            words[1] = Machine.Shuffle(words[1], lane);
        if (TypeInfo.Size<T>() > 8)
        {
            for (int word = 2; word * 4 < TypeInfo.Size<T>(); word++)
                words[word] = Machine.Shuffle(words[word], lane);
        }
        return padded.Value;
    }

    /// <summary>A value that starts on a word and can be read in whole words.</summary>
    struct Padded<T>
    {
        public T Value;
        readonly int padding;
    }
}
