using System;
using Cilica.Corelib;
using Cilica.Intrinsics;

namespace Microsoft.VisualBasic.CompilerServices;

/// <summary>From boxes, which IIf gives, and For Each over an array of several dimensions.</summary>
public static partial class Conversions
{
    public static bool ToBoolean(object? value) => To<bool>(value);
    public static char ToChar(object? value) => value is null ? default : (char)value;
    public static sbyte ToSByte(object? value) => To<sbyte>(value);
    public static byte ToByte(object? value) => To<byte>(value);
    public static short ToShort(object? value) => To<short>(value);
    public static ushort ToUShort(object? value) => To<ushort>(value);
    public static int ToInteger(object? value) => To<int>(value);
    public static uint ToUInteger(object? value) => To<uint>(value);
    public static long ToLong(object? value) => To<long>(value);
    public static ulong ToULong(object? value) => To<ulong>(value);
    public static float ToSingle(object? value) => To<float>(value);
    public static double ToDouble(object? value) => To<double>(value);

    static T To<T>(object? value)
    {
        if (value is null)
            return default!;
        long bits = value.Boxed.Bits;
        return value.Boxed.Code switch
        {
            NumberCode.Boolean => Op.Convert<int, T>(bits == 0 ? 0 : TypeInfo.IsSame<T, bool>() ? 1 : -1),
            NumberCode.SByte => Cast.Nearest<sbyte, T>((sbyte)bits),
            NumberCode.Byte => Cast.Nearest<byte, T>((byte)bits),
            NumberCode.Int16 => Cast.Nearest<short, T>((short)bits),
            NumberCode.UInt16 => Cast.Nearest<ushort, T>((ushort)bits),
            NumberCode.Int32 => Cast.Nearest<int, T>((int)bits),
            NumberCode.UInt32 => Cast.Nearest<uint, T>((uint)bits),
            NumberCode.Int64 => Cast.Nearest<long, T>(bits),
            NumberCode.UInt64 => Cast.Nearest<ulong, T>((ulong)bits),
            NumberCode.Single => Cast.Nearest<float, T>(BitConverter.Int32BitsToSingle((int)bits)),
            NumberCode.Double => Cast.Nearest<double, T>(BitConverter.Int64BitsToDouble(bits)),
            _ => throw new InvalidCastException(),
        };
    }
}
