// Everyday helpers of the class library. Harness.cs describes the shape of a case.
using System;
using System.Numerics;
using Cudafy;
using static System.Buffers.Binary.BinaryPrimitives;

// Hunts lost elements, a misplaced NaN, and unsigned numbers ordered as signed.
public static class LibrarySorting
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
        var words = new uint[150];
        for (int k = 0; k < words.Length; k++)
            words[k] = (uint)Fold.Mix(ints[i + (k & 15)], k / 40);
        Array.Sort(words, i % 7, i % 140);
        var tally = new Tally();
        foreach (uint word in words)
            tally = tally.Add(word);

        double[] window = [reals[i], reals[i + 1], double.NaN, reals[i + 2], reals[i + 3]];
        Array.Sort(window);
        // Adding zero hides the order of 0.0 and -0.0, which is not promised.
        foreach (double real in window)
            tally = tally.Add(real + 0.0);
        return tally.Hash;
    }
}

// Hunts bytes in the wrong order, odd addresses, and offsets counted in elements.
public static class LibraryBytes
{
    [Cudafy]
    public static void Run(GThread t, long[] ints, double[] reals, long[] result)
    {
        int i = t.blockIdx.x * t.blockDim.x + t.threadIdx.x;
        if (i < result.Length)
            result[i] = Eval(ints, reals, i);
    }

    public static unsafe long Eval(long[] ints, double[] reals, int i)
    {
        var bytes = new byte[32];
        Buffer.BlockCopy(ints, 8 * i + 3, bytes, i % 5, 27);
        Buffer.BlockCopy(bytes, 0, bytes, 2, i % 9);
        Span<byte> odd = bytes.AsSpan(i % 4);
        Tally tally = new Tally().Add(ReadInt16BigEndian(odd)).Add(ReadUInt16LittleEndian(odd))
            .Add(ReadUInt32BigEndian(odd)).Add(ReadInt32LittleEndian(odd)).Add(ReadInt64BigEndian(odd))
            .Add(ReadHalfBigEndian(odd)).Add(ReadSingleBigEndian(odd)).Add(ReadDoubleLittleEndian(odd));
        WriteUInt64BigEndian(odd, (ulong)ints[i]);
        WriteSingleBigEndian(odd[7..], i / 3f);
        WriteInt16LittleEndian(odd[12..], (short)ints[i + 1]);
        long copy = -1;
        fixed (byte* source = odd)
            Buffer.MemoryCopy(source, &copy, sizeof(long), i % 9);
        return tally.Add(copy).Add(ReadUInt64LittleEndian(odd[6..])).Hash;
    }
}

// Hunts characters at the edges of their classes.
public static class LibraryCharacters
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
        char c = (char)(i & 127);
        return new Tally().Add(char.IsDigit(c)).Add(char.IsLetter(c)).Add(char.IsLetterOrDigit(c))
            .Add(char.IsLower(c)).Add(char.IsUpper(c)).Add(char.ToLowerInvariant(c)).Add(char.ToUpperInvariant(c))
            .Add("GATTACA".IndexOf(c)).Add("aeiou".Contains(c)).Hash;
    }
}

// Hunts swapped axes and signs.
public static class LibraryCameras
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
        Vector3 from = Point(ints, i), to = Point(ints, i + 3), up = Point(ints, i + 6);
        return new Tally().Add(Matrix4x4.CreateWorld(from, to, up)).Add(Matrix4x4.CreateLookAt(from, to, up))
            .Add(Matrix4x4.CreateLookTo(from, to, up)).Hash;
    }

    static Vector3 Point(long[] ints, int i) => new Vector3(ints[i] % 99, ints[i + 1] % 99, ints[i + 2] % 99) / 7;
}
