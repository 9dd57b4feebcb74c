// Somewhere: CIL018 160,000 bytes
static class FrameSize
{
    static void Kernel(int[] a)
    {
        int[] first = new int[20_000], second = new int[20_000];
        first[a[0]] = second[a[1]] = 1;
        a[2] = first[a[3]] + second[a[4]];
    }
}
