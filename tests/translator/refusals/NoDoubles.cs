static class NoDoubles
{
    static void Kernel(int[] a)
    {
        a[0] = (int)(a[1] * 0.1); // CIL017 double
    }
}
