static class NoWideAtomics
{
    static void Kernel(long[] a)
    {
        Cilica.Atomic.Add(ref a[0], 1L); // CIL017 atomic
    }
}
