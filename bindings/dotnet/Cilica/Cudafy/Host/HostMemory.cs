using Cilica;

namespace Cudafy.Host;

/// <summary>Knows the pinned blocks behind the bare pointers that programs hold, and checks ranges in them.</summary>
internal static unsafe class HostMemory
{
    private static readonly object Gate = new();

    // Replaced, never changed, so that a lookup needs no lock.
    private static volatile PinnedMemory[] blocks = [];

    public static IntPtr Allocate(Device device, Layout layout, Shape shape)
    {
        if (!shape.TryGetBytes(layout, out long bytes))
            throw new CudafyHostException($"That array of {layout.Type.Name} is too large for any host.");

        // An empty block takes a byte, so that its address is its own.
        var block = PinnedMemory.Allocate(device, Math.Max(1, bytes));
        lock (Gate)
            blocks = [.. blocks, block];
        return block.Pointer;
    }

    public static void Free(IntPtr pointer)
    {
        PinnedMemory freed;
        lock (Gate)
        {
            freed = blocks.First(block => block.Pointer == pointer);
            blocks = Array.FindAll(blocks, block => block != freed);
        }
        freed.Dispose();
    }

    /// <summary>Locates some elements. A pointer outside every block is the program's own, and is trusted.</summary>
    public static Range Find(IntPtr pointer, Layout layout, long offset, long count)
    {
        if (pointer == IntPtr.Zero)
            throw new CudafyHostException("The host pointer is null.");
        if ((offset | count) < 0)
            throw new CudafyHostException($"The offset ({offset}) and the count ({count}) cannot be negative.");

        byte* start = (byte*)pointer + offset * layout.Size;
        foreach (PinnedMemory block in blocks)
        {
            if (!block.Contains(pointer))
                continue;
            long before = (byte*)pointer - (byte*)block.Pointer, length = (block.Bytes - before) / layout.Size;
            CheckRange("pinned", length, offset, count);
            return new Range(start, block, before + offset * layout.Size);
        }
        return new Range(start, null, 0);
    }

    public static void Write<T>(IntPtr pointer, long offset, Array array, long arrayOffset, long count) =>
        Copy<T>(pointer, offset, array, arrayOffset, count, toArray: false);

    public static void Read<T>(IntPtr pointer, long offset, Array array, long arrayOffset, long count) =>
        Copy<T>(pointer, offset, array, arrayOffset, count, toArray: true);

    private static void Copy<T>(IntPtr pointer, long offset, Array array, long arrayOffset, long count, bool toArray)
    {
        Layout layout = Errors.Guard(() => Layout<T>.Instance);
        CheckRange("host", Errors.NotNull(array, "host array").LongLength, arrayOffset, count);
        var outside = (T*)Find(pointer, layout, offset, count).Start;
        fixed (byte* data = &layout.DataOf(array))
        {
            T* inside = (T*)data + arrayOffset;
            T* from = toArray ? outside : inside, to = toArray ? inside : outside;
#if NETFRAMEWORK
            for (long index = 0; index < count; index++)
                to[index] = from[index];
#else
            Buffer.MemoryCopy(from, to, count * layout.Size, count * layout.Size);
#endif
        }
    }

    private static void CheckRange(string side, long length, long offset, long count)
    {
        try
        {
            Require.Range("copy", side, length, offset, count);
        }
        catch (ArgumentException error)
        {
            throw Errors.Convert(error);
        }
    }

    public readonly struct Range(void* start, PinnedMemory? block, long byteOffset)
    {
        public void* Start => start;

        public PinnedMemory? Block => block;

        /// <summary>From the start of the block.</summary>
        public long ByteOffset => byteOffset;
    }
}
