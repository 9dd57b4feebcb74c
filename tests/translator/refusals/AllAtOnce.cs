static class AllAtOnce
{
    static int[] latest = [];

    static int Inner(int[] a) => (new int[a[1]])[a[2]]; // CIL010 local array

    static int Outer(int[] a) => Inner(a) + 1; // calls

    static void Kernel(int[] a)
    {
        a[0] = Outer(a); // calls
        latest = a; // CIL009 latest
        a[3] = Environment.ProcessId; // CIL002 ProcessId
    }
}
