using Cilica;

namespace Cudafy.Host;

/// <summary>Reads and writes unmanaged memory. Offsets count elements. That of HostAllocate is range-checked.</summary>
public static class IntPtrEx
{
    /// <summary>Copies from an array. A count of 0 means up to the end of the array.</summary>
    public static void Write<T>(this IntPtr ptr, T[] srcData, int srcOffset = 0, int dstOffset = 0, int count = 0) =>
        HostMemory.Write<T>(ptr, dstOffset, srcData, srcOffset, CountOf(srcData, srcOffset, count));

    /// <inheritdoc cref="Write{T}(IntPtr, T[], int, int, int)"/>
    public static void Write<T>(this IntPtr ptr, T[,] srcData, int srcOffset = 0, int dstOffset = 0, int count = 0) =>
        HostMemory.Write<T>(ptr, dstOffset, srcData, srcOffset, CountOf(srcData, srcOffset, count));

    /// <inheritdoc cref="Write{T}(IntPtr, T[], int, int, int)"/>
    public static void Write<T>(this IntPtr ptr, T[,,] srcData, int srcOffset = 0, int dstOffset = 0, int count = 0) =>
        HostMemory.Write<T>(ptr, dstOffset, srcData, srcOffset, CountOf(srcData, srcOffset, count));

    /// <summary>Copies to an array. A count of 0 means up to the end of the array.</summary>
    public static void Read<T>(this IntPtr ptr, T[] dstData, int srcOffset = 0, int dstOffset = 0, int count = 0) =>
        HostMemory.Read<T>(ptr, srcOffset, dstData, dstOffset, CountOf(dstData, dstOffset, count));

    /// <inheritdoc cref="Read{T}(IntPtr, T[], int, int, int)"/>
    public static void Read<T>(this IntPtr ptr, T[,] dstData, int srcOffset = 0, int dstOffset = 0, int count = 0) =>
        HostMemory.Read<T>(ptr, srcOffset, dstData, dstOffset, CountOf(dstData, dstOffset, count));

    /// <inheritdoc cref="Read{T}(IntPtr, T[], int, int, int)"/>
    public static void Read<T>(this IntPtr ptr, T[,,] dstData, int srcOffset = 0, int dstOffset = 0, int count = 0) =>
        HostMemory.Read<T>(ptr, srcOffset, dstData, dstOffset, CountOf(dstData, dstOffset, count));

    /// <summary>Writes one element.</summary>
    public static void Set(this IntPtr ptr, int offset, int value) => Store(ptr, offset, value);

    /// <summary>Writes one element.</summary>
    public static void Set(this IntPtr ptr, int offset, uint value) => Store(ptr, offset, value);

    /// <summary>Writes one element.</summary>
    public static void Set(this IntPtr ptr, int offset, long value) => Store(ptr, offset, value);

    /// <summary>Writes one element.</summary>
    public static void Set(this IntPtr ptr, int offset, ulong value) => Store(ptr, offset, value);

    /// <summary>Writes one element.</summary>
    public static void Set(this IntPtr ptr, int offset, float value) => Store(ptr, offset, value);

    /// <summary>Writes one element.</summary>
    public static void Set(this IntPtr ptr, int offset, double value) => Store(ptr, offset, value);

    /// <summary>Moves a pointer by a number of elements.</summary>
    public static unsafe IntPtr AddOffset<T>(this IntPtr ptr, long offset) =>
        (IntPtr)((byte*)ptr + offset * GPGPU.MSizeOf(typeof(T)));

    private static unsafe void Store<T>(IntPtr ptr, int offset, T value) =>
        *(T*)HostMemory.Find(ptr, Layout<T>.Instance, offset, 1).Start = value;

    private static long CountOf(Array array, int offset, int count) =>
        count != 0 ? count : Errors.NotNull(array, "host array").LongLength - offset;
}
