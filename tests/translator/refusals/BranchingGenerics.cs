static class BranchingGenerics
{
    struct Left<T>;

    struct Right<T>;

    static int Grow<T>(int n) => n == 0 ? 0 : Grow<Left<T>>(n - 1) + Grow<Right<T>>(n - 1); // CIL018 generic types nest

    static void Kernel(int[] a)
    {
        a[0] = Grow<int>(a[1]);
    }
}
