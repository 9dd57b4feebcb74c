static class FourDimensions
{
    static void Kernel(int[] a)
    {
        var cells = new int[2, 2, 2, 2]; // CIL005 int[,,,]
        a[0] = cells[0, 0, 0, a[1]];
    }
}
