namespace Cilica.Benchmarks;

/// <summary>A matrix product through tiles in shared memory.</summary>
internal static class TiledMatmul
{
    public const int Tile = 16;

    public static void Kernel(int n, float[] a, float[] b, float[] c)
    {
        float[] tileA = Block.AllocateShared<float>(Tile * Tile), tileB = Block.AllocateShared<float>(Tile * Tile);
        int tx = Block.ThreadIndex.X, ty = Block.ThreadIndex.Y, column = Grid.Index.X, row = Grid.Index.Y;
        float sum = 0;
        for (int start = 0; start < n; start += Tile)
        {
            tileA[ty * Tile + tx] = row < n && start + tx < n ? a[row * n + start + tx] : 0f;
            tileB[ty * Tile + tx] = column < n && start + ty < n ? b[(start + ty) * n + column] : 0f;
            Block.Barrier();
            for (int k = 0; k < Tile; k++)
                sum += tileA[ty * Tile + k] * tileB[k * Tile + tx];
            Block.Barrier();
        }
        if (row < n && column < n)
            c[row * n + column] = sum;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static void Element(int x, int y, int n, float[] a, float[] b, float[] c) =>
        Matmul.Element(y * n + x, n, a, b, c);
}
