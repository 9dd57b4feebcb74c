namespace Cilica.Benchmarks;

/// <summary>Turns a matrix over through a padded tile in shared memory.</summary>
internal static class Transpose
{
    public const int Tile = 16;

    public static void Kernel(int n, float[] source, float[] result)
    {
        float[] tile = Block.AllocateShared<float>(Tile * (Tile + 1));
        int tx = Block.ThreadIndex.X, ty = Block.ThreadIndex.Y, left = Block.Index.X * Tile, top = Block.Index.Y * Tile;
        if (left + tx < n && top + ty < n)
            tile[ty * (Tile + 1) + tx] = source[(top + ty) * n + left + tx];
        Block.Barrier();
        if (top + tx < n && left + ty < n)
            result[(left + ty) * n + top + tx] = tile[tx * (Tile + 1) + ty];
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static void Element(int x, int y, int n, float[] source, float[] result) =>
        result[y * n + x] = source[x * n + y];
}
