namespace Cilica.Benchmarks;

/// <summary>The number of sorted values below each key.</summary>
internal static class BinarySearch
{
    public static void Kernel(int n, int count, float[] sorted, float[] keys, int[] places)
    {
        int i = Grid.Index.X;
        if (i < n)
            Element(i, n, count, sorted, keys, places);
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static void Element(int i, int n, int count, float[] sorted, float[] keys, int[] places)
    {
        int low = 0, high = count;
        while (low < high)
        {
            int middle = (low + high) / 2;
            if (sorted[middle] < keys[i])
                low = middle + 1;
            else
                high = middle;
        }
        places[i] = low;
    }
}
