static class Lists
{
    static void Kernel(int[] a)
    {
        var list = new List<int>(); // CIL005 array of fixed size
        list.Add(a[0]);
        a[1] = list.Count;
    }
}
