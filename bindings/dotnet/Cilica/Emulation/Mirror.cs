using System.Runtime.CompilerServices;

namespace Cilica.Emulation;

/// <summary>A .NET array that stands for native memory, since no array can be made to lie there.</summary>
internal sealed unsafe class Mirror
{
    private readonly Layout layout;
    private Array? asLoaded;

    public Mirror(Array array, Layout layout, byte* home)
    {
        Array = array;
        this.layout = layout;
        Home = home;
        Bytes = array.LongLength * layout.Size;
    }

    public Array Array { get; }

    public byte* Home { get; }

    public long Bytes { get; }

    public static Array CreateArray(Type element, Shape shape) => Array.CreateInstance(
        element, [.. new[] { shape.Length0, shape.Length1, shape.Length2 }.Take(shape.Rank)]);

    public bool Stands(Layout other, Shape shape, byte* home) =>
        Home == home && layout == other && Shape.Of(Array).Equals(shape);

    // The pin ends on return, by when the pointer has become a reference that the collector follows.
    [MethodImpl(MethodImplOptions.NoInlining)]
    public ref T At<T>(byte* address)
    {
        fixed (byte* data = &layout.DataOf(Array))
            return ref *(T*)(data + (address - Home));
    }

    public void Load()
    {
        fixed (byte* data = &layout.DataOf(Array))
            Copy(Home, data, Bytes);
        asLoaded = (Array)Array.Clone();
    }

    /// <summary>Writes only what has changed since <see cref="Load"/>, so that mirrors may overlap.</summary>
    public void Store()
    {
        if (asLoaded is null)
            return;
        fixed (byte* now = &layout.DataOf(Array), before = &layout.DataOf(asLoaded))
        {
            for (long start = 0; start < Bytes; start += sizeof(int))
            {
                if (start + sizeof(int) <= Bytes && *(int*)(now + start) == *(int*)(before + start))
                    continue;
                for (long at = start; at < Math.Min(start + sizeof(int), Bytes); at++)
                {
                    if (now[at] != before[at])
                        Home[at] = now[at];
                }
            }
        }
    }

    public static void Copy(byte* source, byte* destination, long bytes)
    {
#if NETFRAMEWORK
        for (long at = 0; at < bytes; at++)
            destination[at] = source[at];
#else
        Buffer.MemoryCopy(source, destination, bytes, bytes);
#endif
    }
}
