using Cilica.Intrinsics;

namespace System;

public readonly struct RuntimeTypeHandle
{
    internal readonly int Id;
    internal readonly bool IsValueType;

    RuntimeTypeHandle(int id, bool isValueType)
    {
        Id = id;
        IsValueType = isValueType;
    }

    internal static RuntimeTypeHandle Of<T>() => new(TypeInfo.Id<T>(), TypeInfo.IsValueType<T>());
}

/// <summary>Enough for generic code to test its type arguments.</summary>
public sealed class Type
{
    readonly RuntimeTypeHandle handle;

    Type(RuntimeTypeHandle handle) => this.handle = handle;

    public bool IsValueType => handle.IsValueType;

    public static Type GetTypeFromHandle(RuntimeTypeHandle handle) => new(handle);

    public static bool operator ==(Type left, Type right) => left.handle.Id == right.handle.Id;

    public static bool operator !=(Type left, Type right) => left.handle.Id != right.handle.Id;
}
