static class ComputedText
{
    static void Kernel(int[] a)
    {
        a[0] = ("x" + a[1]).Length; // CIL019 built at run time
    }
}
