using System;
using Cilica.Intrinsics;

namespace Cilica.Corelib;

/// <summary>What the translator calls, by name, to carry out IL instructions and to receive arguments.</summary>
internal static unsafe class Runtime
{
    public static TTo Reinterpret<TFrom, TTo>(TFrom value) => *(TTo*)&value;

    public static string AsString(char[] characters) => String.Over(characters);

    public static void* Characters(string? text) => text is null ? null : RawArray.Of(text.Characters).Data;

    public static TDeviceArray AsDeviceArray<TArray, TDeviceArray>(TArray elements) =>
        Reinterpret<ClassOver<TArray>, TDeviceArray>(new() { IsNotNull = elements is null ? 0 : 1, Field = elements });

    public static Cudafy.GThread CurrentThread() => new();

    public static Array? AsArray<TArray>(TArray array) =>
        array is null
            ? null
            : new(RawArray.Of(array), TypeInfo.Rank<TArray>(), TypeInfo.ElementSize<TArray>(), TypeInfo.Id<TArray>(),
                TypeInfo.ElementId<TArray>(), TypeInfo.ElementCode<TArray>());

    /// <summary>The cast that ends VB's <c>ReDim Preserve</c>.</summary>
    public static TArray FromArray<TArray>(Array? array)
    {
        if (array is null)
            return default!;
        return array.TypeId == TypeInfo.Id<TArray>() ? array.Raw.As<TArray>() : throw new InvalidCastException();
    }

    /// <summary>An element of a jagged array. In the host's, the distance to the row stands for its address.</summary>
    public static TRow Row<TRow>(void* entry, int isPacked)
    {
        if (isPacked == 0)
            return *(TRow*)entry;
        var words = (int*)entry;
        return new RawArray((byte*)entry + *(long*)entry, words[3]) { IsNotNull = words[2] & 1 }.As<TRow>();
    }

    public static void RejectPackedRows(int isPacked)
    {
        bool isKnown = Machine.IsConstant(isPacked);
        if (isPacked == 0)
            return;
        if (isKnown)
            Machine.Refuse(RefusalCode.HeapObject, "Replacing, copying or referring to the rows of the host's jagged array");
        throw new NotSupportedException("A kernel can only index the rows of the host's jagged array.");
    }

    public static RuntimeTypeHandle TypeHandle<T>() => RuntimeTypeHandle.Of<T>();

    public static RuntimeFieldHandle FieldHandle(void* data, int bytes) => new(data, bytes);

    public static object? Box<T>(T value)
    {
        if (!TypeInfo.IsValueType<T>() && value is null)
            return null;
        if (TypeInfo.IsSame<T, Array>())
            return Reinterpret<T, Array>(value).AsObject();
        var box = new Box { TypeId = TypeInfo.Id<T>(), Code = TypeInfo.NumberCode<T>() };
        if (TypeInfo.Rank<T>() != 0)
            box.Bits = Kinship<T>();
        if (TypeInfo.IsEnum<T>())
            box.Text = TypeInfo.Name<T>();
        if (TypeInfo.IsNumber<T>())
            *(T*)&box.Bits = value;
        else if (TypeInfo.IsSame<T, string>())
            box.Text = Reinterpret<T, string>(value);
        else
            *(T*)(box.Copy = Machine.Allocate(TypeInfo.Size<T>())) = value;
        return AsObject(box);
    }

    public static object AsObject(Box box) => Reinterpret<ClassOver<Box>, object>(new() { IsNotNull = 1, Field = box });

    public static T Unbox<T>(object? value)
    {
        if (TypeInfo.IsSame<T, object>())
            return Reinterpret<object?, T>(value);
        if (value is null)
        {
            if (TypeInfo.IsValueType<T>())
                Machine.Fault(FaultKind.Null, null);
            return default!;
        }

        Box box = value.Boxed;
        // An enum unboxes as its underlying type, and the reverse.
        if (TypeInfo.IsNumber<T>() ? box.Code != TypeInfo.NumberCode<T>() : !Holds<T>(box))
            throw new InvalidCastException();
        if (TypeInfo.IsNumber<T>())
            return *(T*)&box.Bits;
        return TypeInfo.IsSame<T, string>() ? Reinterpret<string?, T>(box.Text) : *(T*)box.Copy;
    }

    public static void* BoxedStruct(object value) => value.Boxed.Copy;

    public static object? BoxNullable<T>(T? value) where T : struct =>
        value.HasValue ? Box(value.GetValueOrDefault()) : null;

    public static T? UnboxNullable<T>(object? value) where T : struct => value is null ? null : Unbox<T>(value);

    public static object? IsInstance<T>(object? value) =>
        value is not null && (TypeInfo.IsSame<T, object>() || Holds<T>(value.Boxed)) ? value : null;

    static bool Holds<T>(Box box)
    {
        if (!TypeInfo.IsValueType<T>() && !TypeInfo.IsSame<T, string>() && TypeInfo.Rank<T>() == 0)
            Machine.Refuse(RefusalCode.HeapObject, "Casting to a class or an interface");
        if (TypeInfo.Rank<T>() != 0)
        {
            if (Kinship<T>() != 0)
                return box.Code == NumberCode.None && box.Bits == Kinship<T>();
        }
        return box.TypeId == TypeInfo.Id<T>();
    }

    /// <summary>Equal for arrays that .NET lets stand for each other: of signed and unsigned integers, and enums.</summary>
    public static int KinshipOf(int rank, NumberCode element) =>
        element is < NumberCode.SByte or NumberCode.Single or NumberCode.Double ? 0 : 8 * rank + ((int)element + 1) / 2;

    static int Kinship<TArray>() => KinshipOf(TypeInfo.Rank<TArray>(), TypeInfo.ElementCode<TArray>());

    /// <summary>The layout of a class with one field.</summary>
    struct ClassOver<T>
    {
        public int IsNotNull;
        public T Field;
    }
}

/// <summary>The type of a value that is one of two unrelated objects of the host's.</summary>
internal interface IHostObject;

/// <summary>What an <c>object</c> holds. Numbers and strings, which are what gets printed, need no allocation.</summary>
internal unsafe struct Box
{
    public int TypeId;
    public NumberCode Code;
    public long Bits;
    public string? Text;
    public void* Copy;
}

/// <summary>An array reference, as kernel/layout.h has it.</summary>
internal unsafe struct RawArray(void* data, int length0, int length1 = 1, int length2 = 1)
{
    public void* Data = data;
    public int IsNotNull = 1;
    public int Length0 = length0;
    public int Length1 = length1;
    public int Length2 = length2;

    public static RawArray Of<TArray>(TArray array)
    {
        var raw = (RawArray*)&array;
        int rank = TypeInfo.Rank<TArray>();
        return new(raw->Data, raw->Length0, rank > 1 ? raw->Length1 : 1, rank > 2 ? raw->Length2 : 1);
    }

    public readonly TArray As<TArray>() => Runtime.Reinterpret<RawArray, TArray>(this);
}
