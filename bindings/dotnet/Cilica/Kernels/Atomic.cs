namespace Cilica;

/// <summary>Indivisible updates, inside kernels and on the host. Each returns the old value.</summary>
public static class Atomic
{
    /// <summary>Adds a value.</summary>
    public static int Add(ref int location, int value) => Update(ref location, value, (a, b) => a + b);

    /// <summary>Adds a value.</summary>
    public static uint Add(ref uint location, uint value) => Update(ref location, value, (a, b) => a + b);

    /// <summary>Adds a value.</summary>
    public static long Add(ref long location, long value) => Update(ref location, value, (a, b) => a + b);

    /// <summary>Adds a value.</summary>
    public static ulong Add(ref ulong location, ulong value) => Update(ref location, value, (a, b) => a + b);

    /// <summary>Adds a value.</summary>
    public static float Add(ref float location, float value) => Update(ref location, value, (a, b) => a + b);

    /// <summary>Adds a value.</summary>
    public static double Add(ref double location, double value) => Update(ref location, value, (a, b) => a + b);

    /// <summary>Keeps the smaller value.</summary>
    public static int Min(ref int location, int value) => Update(ref location, value, Math.Min);

    /// <summary>Keeps the smaller value.</summary>
    public static uint Min(ref uint location, uint value) => Update(ref location, value, Math.Min);

    /// <summary>Keeps the smaller value.</summary>
    public static long Min(ref long location, long value) => Update(ref location, value, Math.Min);

    /// <summary>Keeps the smaller value.</summary>
    public static ulong Min(ref ulong location, ulong value) => Update(ref location, value, Math.Min);

    /// <summary>Keeps the smaller value.</summary>
    public static float Min(ref float location, float value) => Update(ref location, value, Math.Min);

    /// <summary>Keeps the smaller value.</summary>
    public static double Min(ref double location, double value) => Update(ref location, value, Math.Min);

    /// <summary>Keeps the larger value.</summary>
    public static int Max(ref int location, int value) => Update(ref location, value, Math.Max);

    /// <summary>Keeps the larger value.</summary>
    public static uint Max(ref uint location, uint value) => Update(ref location, value, Math.Max);

    /// <summary>Keeps the larger value.</summary>
    public static long Max(ref long location, long value) => Update(ref location, value, Math.Max);

    /// <summary>Keeps the larger value.</summary>
    public static ulong Max(ref ulong location, ulong value) => Update(ref location, value, Math.Max);

    /// <summary>Keeps the larger value.</summary>
    public static float Max(ref float location, float value) => Update(ref location, value, Math.Max);

    /// <summary>Keeps the larger value.</summary>
    public static double Max(ref double location, double value) => Update(ref location, value, Math.Max);

    /// <summary>Keeps the bits that both values have.</summary>
    public static int And(ref int location, int value) => Update(ref location, value, (a, b) => a & b);

    /// <summary>Keeps the bits that both values have.</summary>
    public static uint And(ref uint location, uint value) => Update(ref location, value, (a, b) => a & b);

    /// <summary>Keeps the bits that both values have.</summary>
    public static long And(ref long location, long value) => Update(ref location, value, (a, b) => a & b);

    /// <summary>Keeps the bits that both values have.</summary>
    public static ulong And(ref ulong location, ulong value) => Update(ref location, value, (a, b) => a & b);

    /// <summary>Keeps the bits that either value has.</summary>
    public static int Or(ref int location, int value) => Update(ref location, value, (a, b) => a | b);

    /// <summary>Keeps the bits that either value has.</summary>
    public static uint Or(ref uint location, uint value) => Update(ref location, value, (a, b) => a | b);

    /// <summary>Keeps the bits that either value has.</summary>
    public static long Or(ref long location, long value) => Update(ref location, value, (a, b) => a | b);

    /// <summary>Keeps the bits that either value has.</summary>
    public static ulong Or(ref ulong location, ulong value) => Update(ref location, value, (a, b) => a | b);

    /// <summary>Keeps the bits in which the values differ.</summary>
    public static int Xor(ref int location, int value) => Update(ref location, value, (a, b) => a ^ b);

    /// <summary>Keeps the bits in which the values differ.</summary>
    public static uint Xor(ref uint location, uint value) => Update(ref location, value, (a, b) => a ^ b);

    /// <summary>Keeps the bits in which the values differ.</summary>
    public static long Xor(ref long location, long value) => Update(ref location, value, (a, b) => a ^ b);

    /// <summary>Keeps the bits in which the values differ.</summary>
    public static ulong Xor(ref ulong location, ulong value) => Update(ref location, value, (a, b) => a ^ b);

    /// <summary>Stores a value.</summary>
    public static int Exchange(ref int location, int value) => Update(ref location, value, (_, b) => b);

    /// <summary>Stores a value.</summary>
    public static uint Exchange(ref uint location, uint value) => Update(ref location, value, (_, b) => b);

    /// <summary>Stores a value.</summary>
    public static long Exchange(ref long location, long value) => Update(ref location, value, (_, b) => b);

    /// <summary>Stores a value.</summary>
    public static ulong Exchange(ref ulong location, ulong value) => Update(ref location, value, (_, b) => b);

    /// <summary>Stores a value.</summary>
    public static float Exchange(ref float location, float value) => Update(ref location, value, (_, b) => b);

    /// <summary>Stores a value.</summary>
    public static double Exchange(ref double location, double value) => Update(ref location, value, (_, b) => b);

    /// <summary>Stores a value if the location has the bits of <paramref name="comparand"/>.</summary>
    public static int CompareExchange(ref int location, int value, int comparand) =>
        CompareAndSwap(ref location, value, comparand, out _);

    /// <summary>Stores a value if the location has the bits of <paramref name="comparand"/>.</summary>
    public static uint CompareExchange(ref uint location, uint value, uint comparand) =>
        CompareAndSwap(ref location, value, comparand, out _);

    /// <summary>Stores a value if the location has the bits of <paramref name="comparand"/>.</summary>
    public static long CompareExchange(ref long location, long value, long comparand) =>
        CompareAndSwap(ref location, value, comparand, out _);

    /// <summary>Stores a value if the location has the bits of <paramref name="comparand"/>.</summary>
    public static ulong CompareExchange(ref ulong location, ulong value, ulong comparand) =>
        CompareAndSwap(ref location, value, comparand, out _);

    /// <summary>Stores a value if the location has the bits of <paramref name="comparand"/>.</summary>
    public static float CompareExchange(ref float location, float value, float comparand) =>
        CompareAndSwap(ref location, value, comparand, out _);

    /// <summary>Stores a value if the location has the bits of <paramref name="comparand"/>.</summary>
    public static double CompareExchange(ref double location, double value, double comparand) =>
        CompareAndSwap(ref location, value, comparand, out _);

    internal static T Update<T>(ref T location, T value, Func<T, T, T> combine) where T : unmanaged
    {
        T seen = location;
        bool stored = false;
        while (!stored)
            seen = CompareAndSwap(ref location, combine(seen, value), seen, out stored);
        return seen;
    }

    // Compares bits, because a NaN never equals itself.
    private static unsafe T CompareAndSwap<T>(ref T location, T value, T comparand, out bool stored)
        where T : unmanaged
    {
        fixed (T* address = &location)
        {
            if (sizeof(T) == sizeof(int))
            {
                int narrow = Interlocked.CompareExchange(ref *(int*)address, *(int*)&value, *(int*)&comparand);
                stored = narrow == *(int*)&comparand;
                return *(T*)&narrow;
            }

            long wide = Interlocked.CompareExchange(ref *(long*)address, *(long*)&value, *(long*)&comparand);
            stored = wide == *(long*)&comparand;
            return *(T*)&wide;
        }
    }
}
