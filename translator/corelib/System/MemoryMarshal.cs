using System.Runtime.CompilerServices;
using Cilica.Corelib;
using Cilica.Intrinsics;

namespace System.Runtime.InteropServices;

public static unsafe class MemoryMarshal
{
    public static Span<T> CreateSpan<T>(scoped ref T reference, int length) =>
        new(Unsafe.AsPointer(in reference), length);

    public static ReadOnlySpan<T> CreateReadOnlySpan<T>(scoped ref readonly T reference, int length) =>
        new(Unsafe.AsPointer(in reference), length);

    public static ref T GetReference<T>(Span<T> span) => ref *span.Data;

    public static ref T GetReference<T>(ReadOnlySpan<T> span) => ref *span.Data;

    public static ref T GetArrayDataReference<T>(T[] array)
    {
        if (array is null)
            Machine.Fault(FaultKind.Null, null);
        return ref *(T*)RawArray.Of(array).Data;
    }

    public static ReadOnlySpan<TTo> Cast<TFrom, TTo>(ReadOnlySpan<TFrom> span)
    {
        if (!TypeInfo.IsPlain<TFrom>() || !TypeInfo.IsPlain<TTo>())
            Machine.Refuse(RefusalCode.LibraryMember, "MemoryMarshal, on a type that holds references,");
        return new(span.Data, checked((int)((ulong)(uint)span.Length * (uint)sizeof(TFrom) / (uint)sizeof(TTo))));
    }

    public static Span<TTo> Cast<TFrom, TTo>(Span<TFrom> span) => new(Cast<TFrom, TTo>((ReadOnlySpan<TFrom>)span));

    public static ReadOnlySpan<byte> AsBytes<T>(ReadOnlySpan<T> span) => Cast<T, byte>(span);

    public static Span<byte> AsBytes<T>(Span<T> span) => Cast<T, byte>(span);

    public static ref T AsRef<T>(Span<byte> span) => ref *(T*)span.Slice(0, sizeof(T)).Data;

    public static ref readonly T AsRef<T>(ReadOnlySpan<byte> span) => ref *(T*)span.Slice(0, sizeof(T)).Data;

    public static T Read<T>(ReadOnlySpan<byte> source) => Unsafe.ReadUnaligned<T>(source.Slice(0, sizeof(T)).Data);

    public static void Write<T>(Span<byte> destination, in T value) =>
        Unsafe.WriteUnaligned(destination.Slice(0, sizeof(T)).Data, value);

    public static bool TryRead<T>(ReadOnlySpan<byte> source, out T value)
    {
        bool fits = source.Length >= sizeof(T);
        value = fits ? Read<T>(source) : default!;
        return fits;
    }

    public static bool TryWrite<T>(Span<byte> destination, in T value)
    {
        if (destination.Length < sizeof(T))
            return false;
        Write(destination, in value);
        return true;
    }
}
