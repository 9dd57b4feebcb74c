using System.Reflection;
using System.Runtime.CompilerServices;
using static Cilica.Interop.cilica_type;

namespace Cilica;

/// <summary>How a value type lies in managed memory, which is also how it lies on a device.</summary>
/// <remarks>The marshaller's layout differs, for bool and char, and is never used.</remarks>
internal abstract unsafe class Layout
{
    private static readonly ConditionalWeakTable<Type, Layout> Known = new();

    protected Layout(Type type, int size)
    {
        Type = type;
        Size = size;
        Code = CodeOf(type);
    }

    public Type Type { get; }

    public int Size { get; }

    public cilica_type Code { get; }

    /// <exception cref="ArgumentException">The type is or holds a reference.</exception>
    public static Layout Of(Type type) => Known.GetValue(type, static type =>
    {
        if (FindReference(type, type.Name) is string path)
        {
            throw new ArgumentException(
                $"{type.Name} cannot go to a device, because {path} is a reference. Use numbers, enums, structs of "
                + "those, and arrays of any of them.");
        }
        return (Layout)Activator.CreateInstance(typeof(Layout<>).MakeGenericType(type))!;
    });

    public static cilica_type CodeOf(Type type) => Type.GetTypeCode(type) switch
    {
        TypeCode.Boolean => CILICA_TYPE_BOOL,
        TypeCode.Char => CILICA_TYPE_CHAR16,
        TypeCode.SByte => CILICA_TYPE_INT8,
        TypeCode.Byte => CILICA_TYPE_UINT8,
        TypeCode.Int16 => CILICA_TYPE_INT16,
        TypeCode.UInt16 => CILICA_TYPE_UINT16,
        TypeCode.Int32 => CILICA_TYPE_INT32,
        TypeCode.UInt32 => CILICA_TYPE_UINT32,
        TypeCode.Int64 => CILICA_TYPE_INT64,
        TypeCode.UInt64 => CILICA_TYPE_UINT64,
        TypeCode.Single => CILICA_TYPE_FLOAT32,
        TypeCode.Double => CILICA_TYPE_FLOAT64,
        _ when type == typeof(nint) => IntPtr.Size == 8 ? CILICA_TYPE_INT64 : CILICA_TYPE_INT32,
        _ when type == typeof(nuint) => IntPtr.Size == 8 ? CILICA_TYPE_UINT64 : CILICA_TYPE_UINT32,
        _ => CILICA_TYPE_STRUCT,
    };

    /// <summary>The start of the elements of an array or string, to be pinned. Null when there are none.</summary>
    /// <remarks>A GCHandle would not do: .NET Framework refuses to pin a struct with a bool in it.</remarks>
    public abstract ref byte DataOf(object array);

    public abstract void Unbox(object value, void* destination);

    private static string? FindReference(Type type, string path)
    {
        if (type.IsPrimitive || type.IsPointer)
            return null;
        if (!type.IsValueType)
            return path;
        return type.GetFields(BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic)
            .Select(field => FindReference(field.FieldType, $"{path}.{field.Name}"))
            .FirstOrDefault(found => found != null);
    }
}

internal sealed unsafe class Layout<T>() : Layout(typeof(T), sizeof(T))
{
    private static Layout? instance;

    // Not a static initialiser, whose refusal would arrive wrapped in a TypeInitializationException.
    public static Layout Instance => instance ??= Of(typeof(T));

    // The pin ends on return, by when the pointer has become a reference that the collector follows.
    [MethodImpl(MethodImplOptions.NoInlining)]
    public override ref byte DataOf(object array)
    {
        switch (array)
        {
            case T[] vector:
                fixed (T* data = vector)
                    return ref *(byte*)data;
            case T[,] matrix:
                fixed (T* data = matrix)
                    return ref *(byte*)data;
            case string text:
                fixed (char* data = text)
                    return ref *(byte*)data;
            default:
                fixed (T* data = (T[,,])array)
                    return ref *(byte*)data;
        }
    }

    public override void Unbox(object value, void* destination) => *(T*)destination = (T)value;
}
