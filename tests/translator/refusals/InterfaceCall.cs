static class InterfaceCall
{
    interface IShape
    {
        int Area();
    }

    struct Square : IShape
    {
        public int Area() => 4;
    }

    static void Kernel(int[] a)
    {
        IShape shape = new Square(); // CIL001 generic parameter
        a[0] = shape.Area(); // CIL012 generic parameter
    }
}
