static class Files
{
    static void Kernel(int[] a)
    {
        a[0] = File.ReadAllBytes("data").Length; // CIL002 on the host
    }
}
