static class RecursionOnOpenCl
{
    static int Fibonacci(int n) => n < 2 ? n : Fibonacci(n - 1) + Fibonacci(n - 2); // CIL015 Fibonacci

    static void Kernel(int[] a)
    {
        a[0] = Fibonacci(a[1]);
    }
}
