static class Lock
{
    static void Kernel(int[] a)
    {
        lock (a) // CIL002 Interlocked
        {
            a[0]++;
        }
    }
}
