using Cudafy;

public static class Table
{
    private static readonly int[] Cubes = Compute(4);

    [Cudafy]
    public static void Read(GThread thread, int[] values) => values[thread.threadIdx.x] = Cubes[thread.threadIdx.x];

    private static int[] Compute(int count)
    {
        var cubes = new int[count];
        for (int i = 0; i < count; i++)
            cubes[i] = i * i * i;
        return cubes;
    }
}
