using System.Runtime.InteropServices;

namespace Cilica.Emulation;

/// <summary>The shared arrays of the block that is running. They start zeroed.</summary>
internal sealed unsafe class SharedMemory(int dynamicBytes) : IDisposable
{
    private readonly List<Declared> declared = [];

    // Dynamic shared memory, seen as each element type that the block has asked for.
    private readonly List<Mirror> views = [];
    private GCHandle dynamicHome;

    /// <summary>The array that a thread's call stands for.</summary>
    /// <remarks>
    /// Without a name it is known by the place of the call. Where that is unknown, a thread's nth call for a type and
    /// shape gets the block's nth such array.
    /// </remarks>
    public Array Allocate<T>(KernelThread thread, string? name, Shape shape)
    {
        CodePlace place = name is null ? thread.FindPlace() : CodePlace.Unknown;
        bool isByOrder = name is null && place == CodePlace.Unknown;
        Declared? known = declared.Find(each =>
            each.Name == name && each.Element == typeof(T) && each.Shape.Equals(shape)
            && (isByOrder ? !thread.SharedArrays.Contains(each.Array) : each.Place.IsSameAs(place)));
        if (known is null)
            declared.Add(known = new Declared(name, place, typeof(T), shape));
        if (isByOrder)
            thread.SharedArrays.Add(known.Array);
        return known.Array;
    }

    public T[] Dynamic<T>()
    {
        if (views.Find(each => each.Array.GetType() == typeof(T[])) is Mirror known)
            return (T[])known.Array;
        if (!dynamicHome.IsAllocated)
            dynamicHome = GCHandle.Alloc(new byte[dynamicBytes], GCHandleType.Pinned);

        Layout layout = Layout<T>.Instance;
        var view = new Mirror(new T[dynamicBytes / layout.Size], layout, (byte*)dynamicHome.AddrOfPinnedObject());
        view.Load();
        views.Add(view);
        Reconcile();
        return (T[])view.Array;
    }

    /// <summary>Lets each view of dynamic shared memory see what was written through the others.</summary>
    public void Reconcile()
    {
        if (views.Count < 2)
            return;
        views.ForEach(view => view.Store());
        views.ForEach(view => view.Load());
    }

    public void Clear()
    {
        declared.Clear();
        views.Clear();
        if (dynamicHome.IsAllocated)
            dynamicHome.Free();
    }

    public void Dispose() => Clear();

    private sealed class Declared(string? name, CodePlace place, Type element, Shape shape)
    {
        public string? Name => name;

        public CodePlace Place => place;

        public Type Element { get; } = element;

        public Shape Shape { get; } = shape;

        public Array Array { get; } = Mirror.CreateArray(element, shape);
    }
}
