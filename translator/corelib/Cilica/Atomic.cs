using Cilica.Intrinsics;

namespace Cilica;

public static unsafe class Atomic
{
    public static int Add(ref int location, int value) => Atomics.Add(ref location, value);
    public static uint Add(ref uint location, uint value) => Atomics.Add(ref location, value);
    public static long Add(ref long location, long value) => Atomics.Add(ref location, value);
    public static ulong Add(ref ulong location, ulong value) => Atomics.Add(ref location, value);
    public static float Add(ref float location, float value) => Atomics.Add(ref location, value);
    public static double Add(ref double location, double value) => Atomics.Add(ref location, value);

    public static int Min(ref int location, int value) => Atomics.Min(ref location, value);
    public static uint Min(ref uint location, uint value) => Atomics.Min(ref location, value);
    public static long Min(ref long location, long value) => Atomics.Min(ref location, value);
    public static ulong Min(ref ulong location, ulong value) => Atomics.Min(ref location, value);
    public static float Min(ref float location, float value) => Update<float, int>(ref location, value, true);
    public static double Min(ref double location, double value) => Update<double, long>(ref location, value, true);

    public static int Max(ref int location, int value) => Atomics.Max(ref location, value);
    public static uint Max(ref uint location, uint value) => Atomics.Max(ref location, value);
    public static long Max(ref long location, long value) => Atomics.Max(ref location, value);
    public static ulong Max(ref ulong location, ulong value) => Atomics.Max(ref location, value);
    public static float Max(ref float location, float value) => Update<float, int>(ref location, value, false);
    public static double Max(ref double location, double value) => Update<double, long>(ref location, value, false);

    public static int And(ref int location, int value) => Atomics.And(ref location, value);
    public static uint And(ref uint location, uint value) => Atomics.And(ref location, value);
    public static long And(ref long location, long value) => Atomics.And(ref location, value);
    public static ulong And(ref ulong location, ulong value) => Atomics.And(ref location, value);

    public static int Or(ref int location, int value) => Atomics.Or(ref location, value);
    public static uint Or(ref uint location, uint value) => Atomics.Or(ref location, value);
    public static long Or(ref long location, long value) => Atomics.Or(ref location, value);
    public static ulong Or(ref ulong location, ulong value) => Atomics.Or(ref location, value);

    public static int Xor(ref int location, int value) => Atomics.Xor(ref location, value);
    public static uint Xor(ref uint location, uint value) => Atomics.Xor(ref location, value);
    public static long Xor(ref long location, long value) => Atomics.Xor(ref location, value);
    public static ulong Xor(ref ulong location, ulong value) => Atomics.Xor(ref location, value);

    public static int Exchange(ref int location, int value) => Atomics.Exchange(ref location, value);
    public static uint Exchange(ref uint location, uint value) => Atomics.Exchange(ref location, value);
    public static long Exchange(ref long location, long value) => Atomics.Exchange(ref location, value);
    public static ulong Exchange(ref ulong location, ulong value) => Atomics.Exchange(ref location, value);
    public static float Exchange(ref float location, float value) => ExchangeBits<float, int>(ref location, value);
    public static double Exchange(ref double location, double value) => ExchangeBits<double, long>(ref location, value);

    public static int CompareExchange(ref int location, int value, int comparand) =>
        Atomics.CompareExchange(ref location, value, comparand);
    public static uint CompareExchange(ref uint location, uint value, uint comparand) =>
        Atomics.CompareExchange(ref location, value, comparand);
    public static long CompareExchange(ref long location, long value, long comparand) =>
        Atomics.CompareExchange(ref location, value, comparand);
    public static ulong CompareExchange(ref ulong location, ulong value, ulong comparand) =>
        Atomics.CompareExchange(ref location, value, comparand);
    public static float CompareExchange(ref float location, float value, float comparand) =>
        CompareExchangeBits<float, int>(ref location, value, comparand);
    public static double CompareExchange(ref double location, double value, double comparand) =>
        CompareExchangeBits<double, long>(ref location, value, comparand);

    static T ExchangeBits<T, TBits>(ref T location, T value)
    {
        fixed (T* cell = &location)
            return Machine.Bits<TBits, T>(Atomics.Exchange(ref *(TBits*)cell, Machine.Bits<T, TBits>(value)));
    }

    static T CompareExchangeBits<T, TBits>(ref T location, T value, T comparand)
    {
        fixed (T* cell = &location)
        {
            return Machine.Bits<TBits, T>(Atomics.CompareExchange(
                ref *(TBits*)cell, Machine.Bits<T, TBits>(value), Machine.Bits<T, TBits>(comparand)));
        }
    }

    // The first guess is the value itself, since a plain read would race with other threads' updates.
    static T Update<T, TBits>(ref T location, T value, bool isMin)
    {
        for (T guess = value; ;)
        {
            T wanted = isMin ? Llvm.Minimum(guess, value) : Llvm.Maximum(guess, value);
            T found = CompareExchangeBits<T, TBits>(ref location, wanted, guess);
            if (Op.Equal(Machine.Bits<T, TBits>(found), Machine.Bits<T, TBits>(guess)))
                return found;
            guess = found;
        }
    }
}
