// One message for the object, and none for what is then done with it.

static class HeapObject
{
    sealed class Point
    {
        public int X;
    }

    static void Kernel(int[] a)
    {
        var point = new Point(); // CIL001 'new HeapObject.Point' needs the heap
        point.X = a[0];
        a[1] = point.X;
    }
}
