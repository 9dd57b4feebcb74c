static class HugeArray
{
    static void Kernel(int[] a)
    {
        var work = new long[100_000_000]; // CIL018 bytes
        work[a[0]] = 1;
        a[1] = (int)work[a[2]];
    }
}
