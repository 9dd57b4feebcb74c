static class UnsignedToFloat
{
    static void Kernel(uint[] a, ulong[] b, float[] f)
    {
        // Accepted: the IL goes through conv.r.un, which must not ask for doubles.
        f[0] = a[0];
        f[1] = b[0];
    }
}
