using Cilica;

namespace Cudafy.Atomics;

public static class AtomicFunctions
{
    public static int atomicAdd(GThread thread, ref int cell, int value) => Atomic.Add(ref cell, value);
    public static uint atomicAdd(GThread thread, ref uint cell, uint value) => Atomic.Add(ref cell, value);
    public static float atomicAdd(GThread thread, ref float cell, float value) => Atomic.Add(ref cell, value);
    public static int atomicMin(GThread thread, ref int cell, int value) => Atomic.Min(ref cell, value);
    public static uint atomicMin(GThread thread, ref uint cell, uint value) => Atomic.Min(ref cell, value);
    public static int atomicMax(GThread thread, ref int cell, int value) => Atomic.Max(ref cell, value);
    public static uint atomicMax(GThread thread, ref uint cell, uint value) => Atomic.Max(ref cell, value);
    public static int atomicAnd(GThread thread, ref int cell, int value) => Atomic.And(ref cell, value);
    public static uint atomicAnd(GThread thread, ref uint cell, uint value) => Atomic.And(ref cell, value);
    public static int atomicOr(GThread thread, ref int cell, int value) => Atomic.Or(ref cell, value);
    public static uint atomicOr(GThread thread, ref uint cell, uint value) => Atomic.Or(ref cell, value);
    public static int atomicXor(GThread thread, ref int cell, int value) => Atomic.Xor(ref cell, value);
    public static uint atomicXor(GThread thread, ref uint cell, uint value) => Atomic.Xor(ref cell, value);
    public static int atomicExch(GThread thread, ref int cell, int value) => Atomic.Exchange(ref cell, value);
    public static uint atomicExch(GThread thread, ref uint cell, uint value) => Atomic.Exchange(ref cell, value);
    public static ulong atomicExch(GThread thread, ref ulong cell, ulong value) => Atomic.Exchange(ref cell, value);
    public static float atomicExch(GThread thread, ref float cell, float value) => Atomic.Exchange(ref cell, value);
    public static int atomicSub(GThread thread, ref int cell, int value) => Atomic.Add(ref cell, 0 - value);
    public static uint atomicSub(GThread thread, ref uint cell, uint value) => Atomic.Add(ref cell, 0 - value);
    public static int atomicCAS(GThread thread, ref int cell, int compare, int value) =>
        Atomic.CompareExchange(ref cell, value, compare);
    public static uint atomicCAS(GThread thread, ref uint cell, uint compare, uint value) =>
        Atomic.CompareExchange(ref cell, value, compare);
    public static ulong atomicCAS(GThread thread, ref ulong cell, ulong compare, ulong value) =>
        Atomic.CompareExchange(ref cell, value, compare);
    public static uint atomicIncEx(GThread thread, ref uint cell) => Atomic.Add(ref cell, 1);
    public static uint atomicDecEx(GThread thread, ref uint cell) => Atomic.Add(ref cell, ~0u);
    public static uint atomicInc(GThread thread, ref uint cell, uint limit) => Cycle(ref cell, limit, true);
    public static uint atomicDec(GThread thread, ref uint cell, uint limit) => Cycle(ref cell, limit, false);

    static uint Cycle(ref uint cell, uint limit, bool upwards)
    {
        for (uint guess = 0; ;)
        {
            uint next = upwards ? (guess >= limit ? 0 : guess + 1) : (guess == 0 || guess > limit ? limit : guess - 1);
            uint found = Atomic.CompareExchange(ref cell, next, guess);
            if (found == guess)
                return found;
            guess = found;
        }
    }
}
