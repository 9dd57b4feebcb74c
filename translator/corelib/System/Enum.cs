using Cilica.Corelib;
using Cilica.Intrinsics;

namespace System;

/// <summary>A boxed enum, laid out as an object is. Its other members are those of Number.</summary>
public abstract class Enum : ValueType
{
    readonly Box box;

    public bool HasFlag(Enum flag)
    {
        if (flag.box.TypeId != box.TypeId)
            throw new ArgumentException("The flag is of another enum type.");
        return (box.Bits & flag.box.Bits) == flag.box.Bits;
    }

    /// <summary>Compilers call this as object's, so any box may arrive.</summary>
    public bool Equals(object? other)
    {
        if (box.Code is NumberCode.None or NumberCode.Single or NumberCode.Double)
            Machine.Refuse(RefusalCode.LibraryMember, "object.Equals(object)");
        return other is not null && other.Boxed.TypeId == box.TypeId && other.Boxed.Bits == box.Bits;
    }

    public int CompareTo(object? other)
    {
        if (other is null)
            return 1;
        if (other.Boxed.TypeId != box.TypeId)
            throw new ArgumentException("The value is of another enum type.");
        long x = box.Bits, y = other.Boxed.Bits;
        return box.Code switch
        {
            NumberCode.SByte => Number<sbyte>.Compare((sbyte)x, (sbyte)y),
            NumberCode.Int16 => Number<short>.Compare((short)x, (short)y),
            NumberCode.Byte or NumberCode.UInt16 => (int)(x - y),
            NumberCode.Int32 => Number<int>.Compare((int)x, (int)y),
            NumberCode.Int64 => Number<long>.Compare(x, y),
            _ => Number<ulong>.Compare((ulong)x, (ulong)y),
        };
    }
}
