// What the random programs of tests/random have found, each cut down to a small case.
using System;
using System.Runtime.InteropServices;
using Cudafy;
using static Fold;

// .NET pads an auto struct that is larger than a machine word to whole words, unless all its fields are structs.
public static unsafe class AutoStructPadding
{
    struct Three
    {
        public byte A, B, C;
    }

    [StructLayout(LayoutKind.Auto)]
    struct OnlyStructs
    {
        public Three A, B, C;
    }

    [StructLayout(LayoutKind.Auto)]
    struct WithPointer
    {
        public byte Small;
        public int* Pointer;
        public short Medium;
    }

    struct Holder
    {
        public byte First;
        public (int, int, int) Triple;
    }

    [Cudafy]
    public static void Run(GThread t, long[] ints, double[] reals, long[] result)
    {
        int i = t.blockIdx.x * t.blockDim.x + t.threadIdx.x;
        if (i < result.Length)
            result[i] = Eval(ints, reals, i);
    }

    public static long Eval(long[] ints, double[] reals, int i)
    {
        Holder holder = default;
        WithPointer mixed = default;
        long h = Mix(ints[i], sizeof((int, int, int)), sizeof((Three, Three, Three, byte)), sizeof(OnlyStructs));
        return Mix(h, (byte*)&holder.Triple - (byte*)&holder, (byte*)&mixed.Pointer - (byte*)&mixed);
    }
}

// One branch leads to two entries of an irreducible loop. Mending the loop for OpenCL lost the values on one edge.
public static class BranchToTwoLoopEntries
{
    [Cudafy]
    public static void Run(GThread t, long[] ints, double[] reals, long[] result)
    {
        int i = t.blockIdx.x * t.blockDim.x + t.threadIdx.x;
        if (i < result.Length)
            result[i] = Eval(ints, reals, i);
    }

    public static long Eval(long[] ints, double[] reals, int i)
    {
        long h = ints[i];
        int fuel = 12;
        if (ints[i + 1] > 0 && --fuel > 0)
            goto Third;
    First:
        h = Mix(h, 1);
        if ((h & 2) != 0 && --fuel > 0)
            goto Third;
    Second:
        h = Mix(h, ints[i + 2]);
        if ((h & 4) != 0 && --fuel > 0)
            goto First;
    Third:
        h = Mix(h, 3);
        if ((h & 8) != 0 && --fuel > 0)
            goto Second;
        return Mix(h, fuel);
    }
}

// NVIDIA's assembler converts a real to an integer when only part of it is stored, and lets -(-32768) leave 16 bits.
public static class NarrowOperations
{
    [Cudafy]
    public static void Run(GThread t, long[] ints, double[] reals, long[] result)
    {
        int i = t.blockIdx.x * t.blockDim.x + t.threadIdx.x;
        if (i < result.Length)
            result[i] = Eval(ints, reals, i);
    }

    public static long Eval(long[] ints, double[] reals, int i)
    {
        var parts = new int[4];
        var bytes = new byte[4];
        int at = (int)ints[i + 1] & 3, other = (int)ints[i + 2] & 3;
        parts[at] = (int)BitConverter.DoubleToInt64Bits(i / 3.0);
        bytes[at] = (byte)BitConverter.SingleToInt32Bits(i / 3f);
        short small = (short)ints[i];
        return Mix(Mix(parts[other], bytes[other]), (short)-small, (short)(small < 0 ? -small : small));
    }
}
