static class DeadGenericBranch
{
    static int Size<T>() => typeof(T) == typeof(int) ? 4 : new List<T>().Count;

    static void Kernel(int[] a)
    {
        // Accepted: only the instance that is used counts.
        a[0] = Size<int>();
    }
}
