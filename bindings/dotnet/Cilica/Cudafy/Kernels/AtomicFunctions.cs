using Cilica;

namespace Cudafy.Atomics;

/// <summary>Indivisible updates under their CUDA names. Each returns the value that was there before.</summary>
public static class AtomicFunctions
{
    /// <summary>Adds a value.</summary>
    public static int atomicAdd(this GThread thread, ref int address, int val) => Atomic.Add(ref address, val);

    /// <summary>Adds a value.</summary>
    public static uint atomicAdd(this GThread thread, ref uint address, uint val) => Atomic.Add(ref address, val);

    /// <summary>Adds a value.</summary>
    public static float atomicAdd(this GThread thread, ref float address, float val) => Atomic.Add(ref address, val);

    /// <summary>Subtracts a value.</summary>
    public static int atomicSub(this GThread thread, ref int address, int val) => Atomic.Add(ref address, 0 - val);

    /// <summary>Subtracts a value.</summary>
    public static uint atomicSub(this GThread thread, ref uint address, uint val) => Atomic.Add(ref address, 0 - val);

    /// <summary>Keeps the smaller value.</summary>
    public static int atomicMin(this GThread thread, ref int address, int val) => Atomic.Min(ref address, val);

    /// <summary>Keeps the smaller value.</summary>
    public static uint atomicMin(this GThread thread, ref uint address, uint val) => Atomic.Min(ref address, val);

    /// <summary>Keeps the larger value.</summary>
    public static int atomicMax(this GThread thread, ref int address, int val) => Atomic.Max(ref address, val);

    /// <summary>Keeps the larger value.</summary>
    public static uint atomicMax(this GThread thread, ref uint address, uint val) => Atomic.Max(ref address, val);

    /// <summary>Keeps the bits that both values have.</summary>
    public static int atomicAnd(this GThread thread, ref int address, int val) => Atomic.And(ref address, val);

    /// <summary>Keeps the bits that both values have.</summary>
    public static uint atomicAnd(this GThread thread, ref uint address, uint val) => Atomic.And(ref address, val);

    /// <summary>Keeps the bits that either value has.</summary>
    public static int atomicOr(this GThread thread, ref int address, int val) => Atomic.Or(ref address, val);

    /// <summary>Keeps the bits that either value has.</summary>
    public static uint atomicOr(this GThread thread, ref uint address, uint val) => Atomic.Or(ref address, val);

    /// <summary>Keeps the bits in which the values differ.</summary>
    public static int atomicXor(this GThread thread, ref int address, int val) => Atomic.Xor(ref address, val);

    /// <summary>Keeps the bits in which the values differ.</summary>
    public static uint atomicXor(this GThread thread, ref uint address, uint val) => Atomic.Xor(ref address, val);

    /// <summary>Stores a value.</summary>
    public static int atomicExch(this GThread thread, ref int address, int val) => Atomic.Exchange(ref address, val);

    /// <summary>Stores a value.</summary>
    public static uint atomicExch(this GThread thread, ref uint address, uint val) => Atomic.Exchange(ref address, val);

    /// <summary>Stores a value.</summary>
    public static ulong atomicExch(this GThread thread, ref ulong address, ulong val) =>
        Atomic.Exchange(ref address, val);

    /// <summary>Stores a value.</summary>
    public static float atomicExch(this GThread thread, ref float address, float val) =>
        Atomic.Exchange(ref address, val);

    /// <summary>Stores a value if the old one equals <paramref name="compare"/>.</summary>
    public static int atomicCAS(this GThread thread, ref int address, int compare, int val) =>
        Atomic.CompareExchange(ref address, val, compare);

    /// <summary>Stores a value if the old one equals <paramref name="compare"/>.</summary>
    public static uint atomicCAS(this GThread thread, ref uint address, uint compare, uint val) =>
        Atomic.CompareExchange(ref address, val, compare);

    /// <summary>Stores a value if the old one equals <paramref name="compare"/>.</summary>
    public static ulong atomicCAS(this GThread thread, ref ulong address, ulong compare, ulong val) =>
        Atomic.CompareExchange(ref address, val, compare);

    /// <summary>Adds one, and wraps to zero from <paramref name="val"/> or above.</summary>
    public static uint atomicInc(this GThread thread, ref uint address, uint val) =>
        Atomic.Update(ref address, val, (old, limit) => old >= limit ? 0 : old + 1);

    /// <summary>Subtracts one, and wraps to <paramref name="val"/> from zero or from above it.</summary>
    public static uint atomicDec(this GThread thread, ref uint address, uint val) =>
        Atomic.Update(ref address, val, (old, limit) => old == 0 || old > limit ? limit : old - 1);

    /// <summary>Adds one.</summary>
    public static uint atomicIncEx(this GThread thread, ref uint address) => Atomic.Add(ref address, 1);

    /// <summary>Subtracts one.</summary>
    public static uint atomicDecEx(this GThread thread, ref uint address) => Atomic.Add(ref address, uint.MaxValue);
}
