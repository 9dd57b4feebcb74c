static class MissingAssembly
{
    static void Kernel(int[] a)
    {
        a[0] = Absent.Answer(); // CIL014 from the assembly Absent
    }
}
