// The kernels of native/src/algorithms/ and native/src/maths/, which check all sizes. Arrays are used as bare memory
// with a count of their own, so that they can be longer than an int can index.
//
// Most come in two shapes. A worker is a thread or a warp, and has one stretch of the array to itself. No worker ever
// waits for another block, and the same count gives the same stretches, so results repeat exactly.
using Cilica.Corelib;
using Cilica.Intrinsics;

namespace Cilica.Algorithms;

internal static unsafe class Work
{
    /// <summary>A stretch is a multiple of this, which shows the compiler that it is aligned.</summary>
    public const int Unit = 1024;

    /// <summary>The threads of a block whose warps are workers.</summary>
    public const int BlockSize = 256;

    public static int Thread => Grid.Index.X;

    public static int Warp => Grid.Index.X >>> 5;

    public static int Lane => Block.ThreadIndex.X & 31;

    public static T* Start<T>(T[] array) => (T*)RawArray.Of(array).Data;

    public static T* Local<T>(int count) => (T*)Machine.Allocate((long)count * TypeInfo.Size<T>());

    public static T* Shared<T>(int count) => (T*)Machine.AllocateShared((long)count * TypeInfo.Size<T>(), false);

    public static long Least(long x, long y) => x < y ? x : y;

    /// <summary>How many of <paramref name="most"/> elements are there, when so many are left.</summary>
    public static int Present(long left, int most) => left < 0 ? 0 : (int)Least(left, most);
}

/// <summary>The elements of one worker. Those of a worker past the last are empty.</summary>
internal readonly struct Stretch(int worker, int units, long count)
{
    public long Start { get; } = (long)worker * units * Work.Unit;

    /// <summary>The same for all workers, so that a loop up to it keeps a block's threads together.</summary>
    public long FullLength { get; } = (long)units * Work.Unit;

    public long End => Work.Least(Start + FullLength, count);

    public bool IsEmpty => Start >= count;
}

/// <summary>Stands for an array that is not there.</summary>
internal struct Nothing;

/// <summary>A struct of the user's is known by its size alone, and travels as nested pairs of integers.</summary>
internal struct Pair<TFirst, TSecond>(TFirst first, TSecond second)
{
    public TFirst First = first;
    public TSecond Second = second;
}
