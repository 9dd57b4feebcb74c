namespace Cilica;

public sealed class DeviceArray<T>
{
    readonly T[] elements;

    internal DeviceArray(T[] elements) => this.elements = elements;

    public int Length => elements.Length;

    public long LongLength => elements.Length;

    public ref T this[int index] => ref elements[index];
}
