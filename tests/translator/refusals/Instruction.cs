static class Instruction
{
    static int Peek(int value) => __refvalue(__makeref(value), int); // CIL004 mkrefany

    static void Kernel(int[] a)
    {
        a[0] = Peek(a[1]);
    }
}
