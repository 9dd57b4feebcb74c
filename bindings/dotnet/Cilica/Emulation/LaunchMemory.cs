namespace Cilica.Emulation;

/// <summary>The device memory that one launch touches. Disposing puts the kernel's writes in place.</summary>
internal sealed unsafe class LaunchMemory(Device device) : IDisposable
{
    // Each holds a count of its handle, so that another thread's Dispose cannot free the memory under the kernel.
    private readonly Dictionary<ulong, IntPtr> buffers = [];
    private readonly List<Mirror> mirrors = [];
    private readonly Dictionary<Array, DeviceMemory> standIns = [];

    /// <summary>What a device array's indexer gives. The index is in row-major order, and has been checked.</summary>
    public ref T Element<T>(DeviceMemory memory, long index)
    {
        byte* address = AddressOf(memory) + (index * sizeof(T));
        foreach (Mirror mirror in mirrors)
        {
            if (address >= mirror.Home && address + sizeof(T) <= mirror.Home + mirror.Bytes)
                return ref mirror.At<T>(address);
        }
        return ref *(T*)address;
    }

    /// <summary>The device memory that a value stands for, if any. It must be alive and on this device.</summary>
    public DeviceMemory? Find(object value)
    {
        DeviceMemory? memory = (value as IDeviceArray)?.Memory ?? ArrayKeys.Find(value);
        if (memory != null)
            AddressOf(memory);
        return memory;
    }

    /// <summary>Device memory as a plain array. The same memory gives the same array.</summary>
    public Array AsArray(DeviceMemory memory)
    {
        byte* home = AddressOf(memory);
        return mirrors.Find(mirror => mirror.Stands(memory.Layout, memory.Shape, home))?.Array
            ?? Show(memory, Mirror.CreateArray(memory.Layout.Type, memory.Shape));
    }

    /// <summary>Fills an array of the same shape from device memory, for which it then stands.</summary>
    public Array Show(DeviceMemory memory, Array array)
    {
        var mirror = new Mirror(array, memory.Layout, AddressOf(memory));
        mirror.Load();
        mirrors.Add(mirror);
        return array;
    }

    /// <summary>A plain array as device memory. Only its addresses are used: the elements are the array's.</summary>
    public DeviceMemory StandInFor(Array array, Layout layout)
    {
        if (standIns.TryGetValue(array, out DeviceMemory? known))
            return known;
        DeviceMemory memory = standIns[array] = DeviceMemory.Allocate(device, layout, Shape.Of(array));
        mirrors.Add(new Mirror(array, layout, AddressOf(memory)));
        return memory;
    }

    public void StoreMirrors()
    {
        foreach (Mirror mirror in mirrors)
            mirror.Store();
        mirrors.Clear();
    }

    public void Dispose()
    {
        StoreMirrors();
        foreach (DeviceMemory memory in standIns.Values)
            memory.Dispose();
        foreach (ulong buffer in buffers.Keys)
            cilica_release(buffer);
    }

    private byte* AddressOf(DeviceMemory memory)
    {
        ulong buffer = memory.Buffer;
        if (!buffers.TryGetValue(buffer, out IntPtr start))
        {
            if (memory.Device != device)
                throw new ArgumentException($"The array is on {memory.Device}, but the kernel runs on {device}.");
            void* pointer;
            cilica_buffer_get_host_pointer(buffer, &pointer).Check();
            cilica_retain(buffer).Check();
            buffers[buffer] = start = (IntPtr)pointer;
        }
        return (byte*)start + memory.ByteOffset;
    }
}
