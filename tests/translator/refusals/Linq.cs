static class Linq
{
    static void Kernel(int[] a)
    {
        a[0] = a.Where(x => x > 0).Sum(); // CIL002 plain loop
    }
}
