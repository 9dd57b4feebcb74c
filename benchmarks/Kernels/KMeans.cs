namespace Cilica.Benchmarks;

/// <summary>Finds the nearest centre to each point.</summary>
internal static class KMeans
{
    public static void Kernel(int n, int count, int dimensions, float[] points, float[] centres, int[] nearest)
    {
        int i = Grid.Index.X;
        if (i < n)
            Element(i, n, count, dimensions, points, centres, nearest);
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static void Element(int i, int n, int count, int dimensions, float[] points, float[] centres, int[] nearest)
    {
        float least = 1e30f;
        int best = 0;
        for (int centre = 0; centre < count; centre++)
        {
            float distance = 0;
            for (int k = 0; k < dimensions; k++)
            {
                float difference = points[i * dimensions + k] - centres[centre * dimensions + k];
                distance += difference * difference;
            }
            if (distance < least)
                (least, best) = (distance, centre);
        }
        nearest[i] = best;
    }
}
