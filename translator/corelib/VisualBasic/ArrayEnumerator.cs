using Cilica.Corelib;
using Cilica.Intrinsics;

namespace System.Collections;

/// <summary>VB's For Each walks an array of several dimensions with this, and nothing else gives one.</summary>
public sealed unsafe class IEnumerator
{
    readonly Array array;
    readonly int* visited = (int*)Machine.Allocate(4);

    internal IEnumerator(Array array) => this.array = array;

    public object Current
    {
        get
        {
            int index = *visited - 1;
            Machine.CheckIndex(index, array.Length);
            byte* element = (byte*)array.Raw.Data + (long)index * array.ElementSize;
            var box = new Box { TypeId = array.ElementId, Code = array.ElementCode };
            if (box.Code == NumberCode.None)
                Machine.Copy(box.Copy = Machine.Allocate(array.ElementSize), element, array.ElementSize);
            else
                box.Bits = Load(element, array.ElementSize);
            return Cilica.Corelib.Runtime.AsObject(box);
        }
    }

    public bool MoveNext() => (*visited)++ < array.Length;

    static long Load(byte* at, int size) =>
        size == 1 ? *at : size == 2 ? *(ushort*)at : size == 4 ? *(uint*)at : *(long*)at;
}
