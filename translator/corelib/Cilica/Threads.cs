using Cilica.Corelib;
using Cilica.Intrinsics;

namespace Cilica;

public readonly struct Dim3(int x, int y = 1, int z = 1)
{
    public int X { get; } = x;
    public int Y { get; } = y;
    public int Z { get; } = z;

    public static implicit operator Dim3(int x) => new(x);

    public static bool operator ==(Dim3 left, Dim3 right) => left.Equals(right);

    public static bool operator !=(Dim3 left, Dim3 right) => !left.Equals(right);

    public bool Equals(Dim3 other) => X == other.X && Y == other.Y && Z == other.Z;

    public string ToString() => string.Format("({0}, {1}, {2})", X, Y, Z);

    internal static Dim3 Position(int first) =>
        new(Machine.Position(first), Machine.Position(first + 1), Machine.Position(first + 2));
}

public static class Grid
{
    public static Dim3 BlockCount => Dim3.Position(9);

    public static Dim3 Index => Scale(Block.Index, Block.ThreadIndex);

    public static Dim3 Size => Scale(BlockCount, default);

    public static void Fence() => Machine.Fence(true);

    static Dim3 Scale(Dim3 blocks, Dim3 threads) => new(
        blocks.X * Block.Size.X + threads.X, blocks.Y * Block.Size.Y + threads.Y, blocks.Z * Block.Size.Z + threads.Z);
}

public static unsafe partial class Block
{
    public static Dim3 ThreadIndex => Dim3.Position(0);

    public static Dim3 Index => Dim3.Position(3);

    public static Dim3 Size => Dim3.Position(6);

    public static void Barrier() => Machine.Barrier();

    public static int BarrierCount(bool condition) => Machine.BarrierCount(condition);

    public static bool BarrierAny(bool condition) => BarrierCount(condition) != 0;

    public static bool BarrierAll(bool condition) => !BarrierAny(!condition);

    public static void Fence() => Machine.Fence(false);

    public static T[] AllocateShared<T>(int x) => Shared<T>(false, x).As<T[]>();

    public static T[,] AllocateShared<T>(int x, int y) => Shared<T>(false, x, y).As<T[,]>();

    public static T[,,] AllocateShared<T>(int x, int y, int z) => Shared<T>(false, x, y, z).As<T[,,]>();

    public static T[] DynamicShared<T>()
    {
        RequirePlain<T>();
        return new RawArray(Machine.DynamicShared(), Machine.DynamicSharedBytes() / TypeInfo.Size<T>()).As<T[]>();
    }

    internal static RawArray Shared<T>(bool isOnePerSourceLine, int x, int y = 1, int z = 1)
    {
        RequirePlain<T>();
        if ((x | y | z) < 0)
            Machine.Fault(FaultKind.Overflow, null);
        long bytes = Times(Times(Times(TypeInfo.Size<T>(), x), y), z);
        return new RawArray(Machine.AllocateShared(bytes, isOnePerSourceLine), x, y, z);
    }

    static T[] Scratch<T>(int length) => AllocateShared<T>(length);

    // Clamped far above the limit, so that three lengths cannot wrap round to a small size.
    static long Times(long bytes, int count) => Integer<long>.Min(bytes * count, 1L << 32);

    // Shared memory starts with any contents, which must not be taken for addresses.
    static void RequirePlain<T>()
    {
        if (!TypeInfo.IsPlain<T>())
            Machine.Refuse(RefusalCode.HeapObject, "A shared array of references");
    }
}
