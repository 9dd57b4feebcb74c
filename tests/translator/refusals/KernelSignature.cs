// Somewhere: CIL006 returns a value
static class KernelSignature
{
    static int Kernel(int[] a) => a[0];
}
