// Somewhere: CIL018 with its calls inlined
static class ExponentialInlining
{
    interface IStep
    {
        static abstract int Of(int x);
    }

    struct One : IStep
    {
        public static int Of(int x) => (x * x) + 1;
    }

    struct Four<T> : IStep where T : IStep
    {
        public static int Of(int x) => T.Of(T.Of(T.Of(T.Of(x))));
    }

    static void Kernel(int[] a)
    {
        a[0] = Four<Four<Four<Four<Four<Four<Four<Four<Four<Four<Four<Four<Four<One>>>>>>>>>>>>>.Of(a[1]);
    }
}
