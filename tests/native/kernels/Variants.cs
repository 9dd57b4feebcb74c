using Cilica;

namespace Conformance;

public static class Variants
{
    public static void MarkThenAdd(int n, int amount, int[] source, int[] result)
    {
        int i = Grid.Index.X;
        if (i >= n)
            return;
        result[i] = amount;
        result[i] += source[i];
    }

    public static void Smooth(int width, int[] image, int[] result)
    {
        int i = Grid.Index.X, x = i % width, row = i / width * width;
        if (i < image.Length)
            result[i] = image[row + Math.Max(x - 1, 0)] + image[i] + image[row + Math.Min(x + 1, width - 1)];
    }

    public static void Multiply(int n, int depth, int[] a, int[] b, int[] c)
    {
        int i = Grid.Index.Y * Grid.Size.X + Grid.Index.X, row = i / n, column = i % n, sum = 0;
        if (i >= c.Length)
            return;
        for (int k = 0; k < depth; k++)
            sum += a[row * depth + k] * b[k * n + column];
        c[i] += sum;
    }

    // Four roots and their reciprocals in one stretch of code.
    public static void InverseRoots(float[] values)
    {
        int i = 4 * Grid.Index.X;
        float a = values[i], b = values[i + 1], c = values[i + 2], d = values[i + 3];
        (a, b, c, d) = (1 / MathF.Sqrt(a), MathF.Sqrt(b), 1 / c, 1 / MathF.Sqrt(d));
        (values[i], values[i + 1], values[i + 2], values[i + 3]) = (a, b, c, d);
    }

    public static void CountKeys(int[] keys, int[] bins, float[] total, int[] highest)
    {
        int i = Grid.Index.X;
        if (i >= keys.Length)
            return;
        Interlocked.Increment(ref bins[keys[i]]);
        Atomic.Add(ref total[0], keys[i] & 1);
        Atomic.Max(ref highest[0], keys[i]);
    }

    // `added` and `seen` are one cell under two names.
    public static void LastBlockReadsTheSum(int[] added, int[] seen, int[] finished, int[] result)
    {
        Interlocked.Add(ref added[0], 3);
        Grid.Fence();
        Block.Barrier();
        if (Block.ThreadIndex.X == 0 && Interlocked.Increment(ref finished[0]) == Grid.BlockCount.X)
            result[0] = Volatile.Read(ref seen[0]);
    }

    public static void TakeTurns(int[] cells)
    {
        while (Interlocked.CompareExchange(ref cells[0], 1, 0) != 0)
        {
        }
        cells[1]++;
        Interlocked.Exchange(ref cells[0], 0);
    }

    public static void KeepOdd(int[] count, int[] kept)
    {
        if (Grid.Index.X % 2 == 1)
            kept[Interlocked.Increment(ref count[0]) - 1] = Grid.Index.X;
    }
}
