using Cilica.Intrinsics;

namespace System.Runtime.CompilerServices;

public static unsafe class Unsafe
{
    public static void* AsPointer<T>(scoped ref readonly T value)
    {
        fixed (T* pointer = &value)
            return pointer;
    }

    public static int SizeOf<T>() => sizeof(T);

    public static ref T AsRef<T>(void* source) => ref *(T*)source;

    public static ref T AsRef<T>(scoped ref readonly T source) => ref *(T*)AsPointer(in source);

    public static ref TTo As<TFrom, TTo>(ref TFrom source) => ref *(TTo*)AsPointer(in source);

    public static TTo BitCast<TFrom, TTo>(TFrom source)
    {
        if (TypeInfo.Size<TFrom>() != TypeInfo.Size<TTo>() || !TypeInfo.IsValueType<TFrom>() ||
            !TypeInfo.IsValueType<TTo>())
            throw new NotSupportedException("BitCast needs two value types of one size.");
        return ReadUnaligned<TTo>(&source);
    }

    public static ref T NullRef<T>() => ref *(T*)null;

    public static bool IsNullRef<T>(ref readonly T source) => AsPointer(in source) == null;

    public static void SkipInit<T>(out T value)
    {
        fixed (T* _ = &value)
        {
        }
    }

    public static ref T Add<T>(ref T source, int count) => ref Add(ref source, (nint)count);
    public static ref T Add<T>(ref T source, nuint count) => ref Add(ref source, (nint)count);
    public static ref T Add<T>(ref T source, nint count) => ref AddByteOffset(ref source, count * sizeof(T));
    public static void* Add<T>(void* source, int count) => (T*)source + count;

    public static ref T Subtract<T>(ref T source, int count) => ref Add(ref source, -(nint)count);
    public static ref T Subtract<T>(ref T source, nuint count) => ref Add(ref source, -(nint)count);
    public static ref T Subtract<T>(ref T source, nint count) => ref Add(ref source, -count);
    public static void* Subtract<T>(void* source, int count) => (T*)source - count;

    public static ref T AddByteOffset<T>(ref T source, nint bytes) => ref *(T*)((byte*)AsPointer(in source) + bytes);
    public static ref T AddByteOffset<T>(ref T source, nuint bytes) => ref AddByteOffset(ref source, (nint)bytes);
    public static ref T SubtractByteOffset<T>(ref T source, nint bytes) => ref AddByteOffset(ref source, -bytes);
    public static ref T SubtractByteOffset<T>(ref T source, nuint bytes) => ref AddByteOffset(ref source, -(nint)bytes);

    public static nint ByteOffset<T>(ref readonly T origin, ref readonly T target) =>
        (nint)((byte*)AsPointer(in target) - (byte*)AsPointer(in origin));

    public static bool AreSame<T>(ref readonly T left, ref readonly T right) =>
        AsPointer(in left) == AsPointer(in right);

    public static bool IsAddressLessThan<T>(ref readonly T left, ref readonly T right) =>
        AsPointer(in left) < AsPointer(in right);

    public static bool IsAddressGreaterThan<T>(ref readonly T left, ref readonly T right) =>
        AsPointer(in left) > AsPointer(in right);

    public static bool IsAddressLessThanOrEqualTo<T>(ref readonly T left, ref readonly T right) =>
        AsPointer(in left) <= AsPointer(in right);

    public static bool IsAddressGreaterThanOrEqualTo<T>(ref readonly T left, ref readonly T right) =>
        AsPointer(in left) >= AsPointer(in right);

    public static T Read<T>(void* source) => *(T*)source;

    public static void Write<T>(void* destination, T value) => *(T*)destination = value;

    public static void Copy<T>(void* destination, ref readonly T source) => *(T*)destination = source;

    public static void Copy<T>(ref T destination, void* source) => destination = *(T*)source;

    public static T ReadUnaligned<T>(void* source)
    {
        T value;
        Machine.Copy(&value, source, sizeof(T));
        return value;
    }

    public static T ReadUnaligned<T>(scoped ref readonly byte source) => ReadUnaligned<T>(AsPointer(in source));

    public static void WriteUnaligned<T>(void* destination, T value) => Machine.Copy(destination, &value, sizeof(T));

    public static void WriteUnaligned<T>(ref byte destination, T value) =>
        WriteUnaligned(AsPointer(in destination), value);

    public static void CopyBlock(void* to, void* from, uint bytes) => Machine.Copy(to, from, bytes);

    public static void CopyBlock(ref byte to, ref readonly byte from, uint bytes) =>
        Machine.Copy(AsPointer(in to), AsPointer(in from), bytes);

    public static void CopyBlockUnaligned(void* to, void* from, uint bytes) => CopyBlock(to, from, bytes);

    public static void CopyBlockUnaligned(ref byte to, ref readonly byte from, uint bytes) =>
        CopyBlock(ref to, in from, bytes);

    public static void InitBlock(void* to, byte value, uint bytes) => Machine.Fill(to, value, bytes);

    public static void InitBlock(ref byte to, byte value, uint bytes) => Machine.Fill(AsPointer(in to), value, bytes);

    public static void InitBlockUnaligned(void* to, byte value, uint bytes) => InitBlock(to, value, bytes);

    public static void InitBlockUnaligned(ref byte to, byte value, uint bytes) => InitBlock(ref to, value, bytes);
}
