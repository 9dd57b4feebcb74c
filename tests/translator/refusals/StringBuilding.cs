static class StringBuilding
{
    static void Kernel(int[] a)
    {
        var text = new System.Text.StringBuilder(); // CIL005 char array
        a[1] = text.Append(a[0]).Length;
    }
}
