static class FieldType
{
    static readonly int[][][] Rows = [[[1]]];

    static void Kernel(int[] a)
    {
        a[0] = Rows.Length; // CIL008 Rows
    }
}
