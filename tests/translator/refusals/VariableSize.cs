static class VariableSize
{
    static void Kernel(int[] a)
    {
        var work = new int[a[0]]; // CIL010 constant size
        work[a[1]] = 1;
        a[2] = work[a[3]];
    }
}
