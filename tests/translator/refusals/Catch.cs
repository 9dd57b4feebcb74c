static class Catch
{
    static void Kernel(int[] a)
    {
        try
        {
            a[0] = 1 / a[1];
        }
        catch (DivideByZeroException) // CIL003 Test the condition first
        {
            a[0] = 0;
        }
    }
}
