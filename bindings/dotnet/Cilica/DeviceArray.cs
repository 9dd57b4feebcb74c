namespace Cilica;

/// <summary>An array in a device's memory.</summary>
public sealed class DeviceArray<T> where T : struct
{
    internal DeviceArray(long length) => LongLength = length;

    /// <summary>The number of elements.</summary>
    public int Length => checked((int)LongLength);

    /// <summary>The number of elements.</summary>
    public long LongLength { get; }

    /// <summary>An element. For use inside kernels.</summary>
    public ref T this[int index] => throw KernelOnly.Error(nameof(DeviceArray<>));
}
