static class StoredAllocation
{
    static void Kernel(int[] a)
    {
        var rows = new int[4][];
        for (int i = 0; i < a.Length; i++)
            rows[i & 3] = new int[2]; // CIL011 before the loop
        a[0] = rows[a[1]][0]++ + rows[a[2]][0];
    }
}
