using System.Runtime.CompilerServices;

namespace Cilica;

/// <summary>Empty arrays whose identity stands for device memory, wherever a kernel is given an array.</summary>
internal static class ArrayKeys
{
    // Freed entries stay, so that such a key is reported and not mistaken for an empty host array.
    private static readonly ConditionalWeakTable<Array, DeviceMemory> Known = new();

    public static Array Create(DeviceMemory memory)
    {
        var key = Array.CreateInstance(memory.Layout.Type, new int[memory.Shape.Rank]);
        Known.Add(key, memory);
        return key;
    }

    public static DeviceMemory? Find(object? value) =>
        value is Array { LongLength: 0 } key && Known.TryGetValue(key, out DeviceMemory? memory) ? memory : null;
}
