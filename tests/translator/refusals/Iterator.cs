// Somewhere: CIL001 iterators as plain loops
static class Iterator
{
    static IEnumerable<int> Values()
    {
        yield return 1;
    }

    static void Kernel(int[] a)
    {
        foreach (int value in Values()) // CIL002 iterators as plain loops
            a[0] += value;
    }
}
