using Cilica;

namespace Cudafy.WarpShuffleFunctions;

/// <summary>Exchanges values between the threads of a warp.</summary>
public static class WarpFuncs
{
    /// <inheritdoc cref="Warp.Shuffle"/>
    public static int Shuffle(this GThread thread, int var, int srcLane, int width = Warp.Size) =>
        Warp.Shuffle(var, srcLane, width);

    /// <inheritdoc cref="Warp.Shuffle"/>
    public static float Shuffle(this GThread thread, float var, int srcLane, int width = Warp.Size) =>
        Warp.Shuffle(var, srcLane, width);

    /// <inheritdoc cref="Warp.ShuffleUp"/>
    public static int ShuffleUp(this GThread thread, int var, uint delta, int width = Warp.Size) =>
        Warp.ShuffleUp(var, (int)delta, width);

    /// <inheritdoc cref="Warp.ShuffleUp"/>
    public static float ShuffleUp(this GThread thread, float var, uint delta, int width = Warp.Size) =>
        Warp.ShuffleUp(var, (int)delta, width);

    /// <inheritdoc cref="Warp.ShuffleDown"/>
    public static int ShuffleDown(this GThread thread, int var, uint delta, int width = Warp.Size) =>
        Warp.ShuffleDown(var, (int)delta, width);

    /// <inheritdoc cref="Warp.ShuffleDown"/>
    public static float ShuffleDown(this GThread thread, float var, uint delta, int width = Warp.Size) =>
        Warp.ShuffleDown(var, (int)delta, width);

    /// <inheritdoc cref="Warp.ShuffleXor"/>
    public static int ShuffleXor(this GThread thread, int var, int laneMask, int width = Warp.Size) =>
        Warp.ShuffleXor(var, laneMask, width);

    /// <inheritdoc cref="Warp.ShuffleXor"/>
    public static float ShuffleXor(this GThread thread, float var, int laneMask, int width = Warp.Size) =>
        Warp.ShuffleXor(var, laneMask, width);
}
