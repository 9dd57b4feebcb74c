static class StructSize
{
    [System.Runtime.CompilerServices.InlineArray(1_000_000)]
    struct Huge
    {
        int element;
    }

    static void Kernel(int[] a)
    {
        Huge huge = default; // CIL018 the struct StructSize.Huge
        huge[a[0]] = 1;
        a[1] = huge[a[2]];
    }
}
