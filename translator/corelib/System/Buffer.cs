using Cilica.Intrinsics;

namespace System;

public static unsafe class Buffer
{
    public static void BlockCopy(Array from, int fromOffset, Array to, int toOffset, int bytes) =>
        Machine.Copy(AddressOf(to, toOffset, bytes), AddressOf(from, fromOffset, bytes), bytes);

    public static void MemoryCopy(void* from, void* to, long room, long bytes) =>
        MemoryCopy(from, to, checked((ulong)room), checked((ulong)bytes));

    public static void MemoryCopy(void* from, void* to, ulong room, ulong bytes)
    {
        if (bytes > room)
            throw new ArgumentOutOfRangeException(nameof(bytes), "The bytes do not fit in the destination.");
        Machine.Copy(to, from, (long)bytes);
    }

    static void* AddressOf(Array array, int offset, int bytes)
    {
        if (array.ElementCode == NumberCode.None)
            throw new ArgumentException("BlockCopy needs arrays of numbers.");
        if ((offset | bytes) < 0 || (long)offset + bytes > (long)array.Length * array.ElementSize)
            throw new ArgumentOutOfRangeException(nameof(offset), "The range does not lie within its array.");
        return (byte*)array.Raw.Data + offset;
    }
}
