namespace Cilica.Benchmarks;

/// <summary>64-bit FNV-1a of keys of one length, which lie one after another.</summary>
internal static class Hash
{
    public static void Kernel(int n, int length, byte[] keys, long[] hashes)
    {
        int i = Grid.Index.X;
        if (i < n)
            Element(i, n, length, keys, hashes);
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static void Element(int i, int n, int length, byte[] keys, long[] hashes)
    {
        ulong hash = 14695981039346656037;
        for (int k = 0; k < length; k++)
            hash = (hash ^ keys[i * length + k]) * 1099511628211;
        hashes[i] = (long)hash;
    }
}
