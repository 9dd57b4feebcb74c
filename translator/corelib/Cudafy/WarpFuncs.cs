using Cilica;

namespace Cudafy.WarpShuffleFunctions;

public static class WarpFuncs
{
    public static int Shuffle(GThread thread, int value, int lane, int width) => Warp.Shuffle(value, lane, width);
    public static int ShuffleXor(GThread thread, int value, int mask, int width) =>
        Warp.ShuffleXor(value, mask, width);
    public static int ShuffleUp(GThread thread, int value, uint delta, int width) =>
        Warp.ShuffleUp(value, (int)delta, width);
    public static int ShuffleDown(GThread thread, int value, uint delta, int width) =>
        Warp.ShuffleDown(value, (int)delta, width);
    public static float Shuffle(GThread thread, float value, int lane, int width) => Warp.Shuffle(value, lane, width);
    public static float ShuffleXor(GThread thread, float value, int mask, int width) =>
        Warp.ShuffleXor(value, mask, width);
    public static float ShuffleUp(GThread thread, float value, uint delta, int width) =>
        Warp.ShuffleUp(value, (int)delta, width);
    public static float ShuffleDown(GThread thread, float value, uint delta, int width) =>
        Warp.ShuffleDown(value, (int)delta, width);
}
