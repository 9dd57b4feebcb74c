static class NoBody
{
    [System.Runtime.InteropServices.DllImport("native")]
    static extern int Native();

    static void Kernel(int[] a)
    {
        a[0] = Native(); // CIL013 Native
    }
}
