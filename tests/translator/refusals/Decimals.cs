static class Decimals
{
    static void Kernel(int[] a)
    {
        decimal price = a[0]; // CIL002 Use double
        a[1] = (int)(price * 1.2m);
    }
}
