static class ParameterType
{
    static void Kernel(int[] a, string[] rows)
    {
        a[0] = rows.Length; // CIL007 rows
    }
}
