static class ParameterType
{
    static void Kernel(int[] a, int[][] rows)
    {
        a[0] = rows.Length; // CIL007 rows
    }
}
