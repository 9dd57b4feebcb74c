// Somewhere: CIL018 calls nest more than 200
static class CallDepth
{
    interface IStep
    {
        static abstract int Of(int x);
    }

    struct One : IStep
    {
        public static int Of(int x) => (x * x) + 1;
    }

    struct Deep<T> : IStep where T : IStep
    {
        public static int Of(int x) => A(x);
        static int A(int x) => B(x);
        static int B(int x) => C(x);
        static int C(int x) => D(x);
        static int D(int x) => E(x);
        static int E(int x) => F(x);
        static int F(int x) => G(x);
        static int G(int x) => T.Of(x);
    }

    static void Kernel(int[] a)
    {
        a[0] = Deep<Deep<Deep<Deep<Deep<Deep<Deep<Deep<Deep<Deep<Deep<Deep<Deep<Deep<Deep<Deep<Deep<Deep<Deep<Deep<Deep<
            Deep<Deep<Deep<Deep<Deep<Deep<One>>>>>>>>>>>>>>>>>>>>>>>>>>>.Of(a[1]);
    }
}
