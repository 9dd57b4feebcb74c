using System.Runtime.CompilerServices;
using Cilica.Corelib;
using Cilica.Intrinsics;

namespace System.Threading;

/// <summary>As on .NET, and unlike <see cref="Cilica.Atomic"/>, each operation is a full fence.</summary>
public static class Interlocked
{
    public static void MemoryBarrier() => Machine.Fence(true);

    public static int Add(ref int cell, int value) => Fenced(Atomics.Add(ref Fenced(ref cell), value)) + value;
    public static uint Add(ref uint cell, uint value) => Fenced(Atomics.Add(ref Fenced(ref cell), value)) + value;
    public static long Add(ref long cell, long value) => Fenced(Atomics.Add(ref Fenced(ref cell), value)) + value;
    public static ulong Add(ref ulong cell, ulong value) => Fenced(Atomics.Add(ref Fenced(ref cell), value)) + value;

    public static int Increment(ref int cell) => Add(ref cell, 1);
    public static uint Increment(ref uint cell) => Add(ref cell, 1);
    public static long Increment(ref long cell) => Add(ref cell, 1);
    public static ulong Increment(ref ulong cell) => Add(ref cell, 1);

    public static int Decrement(ref int cell) => Add(ref cell, -1);
    public static uint Decrement(ref uint cell) => Add(ref cell, ~0U);
    public static long Decrement(ref long cell) => Add(ref cell, -1);
    public static ulong Decrement(ref ulong cell) => Add(ref cell, ~0UL);

    public static int And(ref int cell, int value) => Fenced(Atomics.And(ref Fenced(ref cell), value));
    public static uint And(ref uint cell, uint value) => Fenced(Atomics.And(ref Fenced(ref cell), value));
    public static long And(ref long cell, long value) => Fenced(Atomics.And(ref Fenced(ref cell), value));
    public static ulong And(ref ulong cell, ulong value) => Fenced(Atomics.And(ref Fenced(ref cell), value));

    public static int Or(ref int cell, int value) => Fenced(Atomics.Or(ref Fenced(ref cell), value));
    public static uint Or(ref uint cell, uint value) => Fenced(Atomics.Or(ref Fenced(ref cell), value));
    public static long Or(ref long cell, long value) => Fenced(Atomics.Or(ref Fenced(ref cell), value));
    public static ulong Or(ref ulong cell, ulong value) => Fenced(Atomics.Or(ref Fenced(ref cell), value));

    public static long Read(ref readonly long cell) => Add(ref Unsafe.AsRef(in cell), 0);
    public static ulong Read(ref readonly ulong cell) => Add(ref Unsafe.AsRef(in cell), 0);

    public static sbyte Exchange(ref sbyte cell, sbyte value) => Exchange<sbyte>(ref cell, value);
    public static byte Exchange(ref byte cell, byte value) => Exchange<byte>(ref cell, value);
    public static short Exchange(ref short cell, short value) => Exchange<short>(ref cell, value);
    public static ushort Exchange(ref ushort cell, ushort value) => Exchange<ushort>(ref cell, value);
    public static int Exchange(ref int cell, int value) => Exchange<int>(ref cell, value);
    public static uint Exchange(ref uint cell, uint value) => Exchange<uint>(ref cell, value);
    public static long Exchange(ref long cell, long value) => Exchange<long>(ref cell, value);
    public static ulong Exchange(ref ulong cell, ulong value) => Exchange<ulong>(ref cell, value);
    public static nint Exchange(ref nint cell, nint value) => Exchange<nint>(ref cell, value);
    public static nuint Exchange(ref nuint cell, nuint value) => Exchange<nuint>(ref cell, value);
    public static float Exchange(ref float cell, float value) => Exchange<float>(ref cell, value);
    public static double Exchange(ref double cell, double value) => Exchange<double>(ref cell, value);

    public static sbyte CompareExchange(ref sbyte cell, sbyte value, sbyte old) => Replace(ref cell, value, old, false);
    public static byte CompareExchange(ref byte cell, byte value, byte old) => Replace(ref cell, value, old, false);
    public static short CompareExchange(ref short cell, short value, short old) => Replace(ref cell, value, old, false);
    public static ushort CompareExchange(ref ushort cell, ushort value, ushort old) =>
        Replace(ref cell, value, old, false);
    public static int CompareExchange(ref int cell, int value, int old) => Replace(ref cell, value, old, false);
    public static uint CompareExchange(ref uint cell, uint value, uint old) => Replace(ref cell, value, old, false);
    public static long CompareExchange(ref long cell, long value, long old) => Replace(ref cell, value, old, false);
    public static ulong CompareExchange(ref ulong cell, ulong value, ulong old) => Replace(ref cell, value, old, false);
    public static nint CompareExchange(ref nint cell, nint value, nint old) => Replace(ref cell, value, old, false);
    public static nuint CompareExchange(ref nuint cell, nuint value, nuint old) => Replace(ref cell, value, old, false);
    public static float CompareExchange(ref float cell, float value, float old) => Replace(ref cell, value, old, false);
    public static double CompareExchange(ref double cell, double value, double old) =>
        Replace(ref cell, value, old, false);

    public static T Exchange<T>(ref T cell, T value) => Replace(ref cell, value, value, true);

    public static T CompareExchange<T>(ref T cell, T value, T old) => Replace(ref cell, value, old, false);

    static T Replace<T>(ref T cell, T value, T old, bool always)
    {
        if (!TypeInfo.IsNumber<T>())
        {
            Machine.Refuse(RefusalCode.LibraryMember, "Interlocked, on anything but a number,");
            return value;
        }
        if (TypeInfo.Size<T>() == 1)
            return ReplaceBits<T, byte>(ref cell, value, old, always);
        if (TypeInfo.Size<T>() == 2)
            return ReplaceBits<T, ushort>(ref cell, value, old, always);
        if (TypeInfo.Size<T>() == 4)
            return ReplaceBits<T, uint>(ref cell, value, old, always);
        return ReplaceBits<T, ulong>(ref cell, value, old, always);
    }

    static T ReplaceBits<T, TBits>(ref T cell, T value, T old, bool always)
    {
        ref TBits bits = ref Fenced(ref Unsafe.As<T, TBits>(ref cell));
        TBits wanted = Machine.Bits<T, TBits>(value);
        return Machine.Bits<TBits, T>(Fenced(always
            ? Atomics.Exchange(ref bits, wanted)
            : Atomics.CompareExchange(ref bits, wanted, Machine.Bits<T, TBits>(old))));
    }

    static ref T Fenced<T>(ref T cell)
    {
        MemoryBarrier();
        return ref cell;
    }

    static T Fenced<T>(T result)
    {
        MemoryBarrier();
        return result;
    }
}

public static class Volatile
{
    public static void ReadBarrier() => Machine.Fence(true);
    public static void WriteBarrier() => Machine.Fence(true);

    public static bool Read(ref readonly bool cell) => Members.ReadVolatile(in cell);
    public static sbyte Read(ref readonly sbyte cell) => Members.ReadVolatile(in cell);
    public static byte Read(ref readonly byte cell) => Members.ReadVolatile(in cell);
    public static short Read(ref readonly short cell) => Members.ReadVolatile(in cell);
    public static ushort Read(ref readonly ushort cell) => Members.ReadVolatile(in cell);
    public static int Read(ref readonly int cell) => Members.ReadVolatile(in cell);
    public static uint Read(ref readonly uint cell) => Members.ReadVolatile(in cell);
    public static long Read(ref readonly long cell) => Members.ReadVolatile(in cell);
    public static ulong Read(ref readonly ulong cell) => Members.ReadVolatile(in cell);
    public static nint Read(ref readonly nint cell) => Members.ReadVolatile(in cell);
    public static nuint Read(ref readonly nuint cell) => Members.ReadVolatile(in cell);
    public static float Read(ref readonly float cell) => Members.ReadVolatile(in cell);
    public static double Read(ref readonly double cell) => Members.ReadVolatile(in cell);

    public static void Write(ref bool cell, bool value) => Members.WriteVolatile(ref cell, value);
    public static void Write(ref sbyte cell, sbyte value) => Members.WriteVolatile(ref cell, value);
    public static void Write(ref byte cell, byte value) => Members.WriteVolatile(ref cell, value);
    public static void Write(ref short cell, short value) => Members.WriteVolatile(ref cell, value);
    public static void Write(ref ushort cell, ushort value) => Members.WriteVolatile(ref cell, value);
    public static void Write(ref int cell, int value) => Members.WriteVolatile(ref cell, value);
    public static void Write(ref uint cell, uint value) => Members.WriteVolatile(ref cell, value);
    public static void Write(ref long cell, long value) => Members.WriteVolatile(ref cell, value);
    public static void Write(ref ulong cell, ulong value) => Members.WriteVolatile(ref cell, value);
    public static void Write(ref nint cell, nint value) => Members.WriteVolatile(ref cell, value);
    public static void Write(ref nuint cell, nuint value) => Members.WriteVolatile(ref cell, value);
    public static void Write(ref float cell, float value) => Members.WriteVolatile(ref cell, value);
    public static void Write(ref double cell, double value) => Members.WriteVolatile(ref cell, value);
}

public static class Thread
{
    public static void MemoryBarrier() => Machine.Fence(true);
}
