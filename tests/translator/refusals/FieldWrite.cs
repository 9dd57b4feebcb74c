static class FieldWrite
{
    static int[] latest = [];

    static void Kernel(int[] a)
    {
        latest = a; // CIL009 latest
    }
}
