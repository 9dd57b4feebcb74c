static class StaticFieldWrite
{
    static int count;

    static void Kernel(int[] a)
    {
        count = a[0]; // CIL009 count
    }
}
