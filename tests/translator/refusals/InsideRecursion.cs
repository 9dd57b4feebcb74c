static class InsideRecursion
{
    static int Count(int n)
    {
        Cilica.Block.Barrier(); // CIL016 a barrier
        return n < 2 ? n : Count(n - 1) + Count(n - 2);
    }

    static void Kernel(int[] a)
    {
        a[0] = Count(a[1]);
    }
}
