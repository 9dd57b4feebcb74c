static class DoublingGenerics
{
    struct Pair<TFirst, TSecond>;

    static int Grow<T>(int n) => n == 0 ? 0 : Grow<Pair<T, T>>(n - 1) + 1; // CIL018 generic types nest

    static void Kernel(int[] a)
    {
        a[0] = Grow<int>(a[1]);
    }
}
