using System;
using Cilica.Intrinsics;

namespace Cilica.Corelib;

/// <summary>The conversions between number types that are not a plain cast.</summary>
internal static class Cast
{
    public static TTo Checked<TFrom, TTo>(TFrom x)
    {
        if (TypeInfo.IsSame<TFrom, Half>())
            return Checked<float, TTo>(Widen(x));
        return Op.ConvertChecked<TFrom, TTo>(x);
    }

    public static TTo Saturating<TFrom, TTo>(TFrom x)
    {
        if (TypeInfo.IsSame<TFrom, Half>())
            return Saturating<float, TTo>(Widen(x));
        if (TypeInfo.IsReal<TTo>() | TypeInfo.IsReal<TFrom>())
            return Op.Convert<TFrom, TTo>(x);

        TTo result = Op.Convert<TFrom, TTo>(x);
        bool isNegative = Integer<TFrom>.IsNegative(x);
        bool fits = Op.Equal(Op.Convert<TTo, TFrom>(result), x) & Integer<TTo>.IsNegative(result) == isNegative;
        return fits ? result : isNegative ? Integer<TTo>.MinValue : Integer<TTo>.MaxValue;
    }

    /// <summary>Integers wrap; reals saturate.</summary>
    public static TTo Truncating<TFrom, TTo>(TFrom x)
    {
        if (TypeInfo.IsSame<TFrom, Half>())
            return Saturating<TFrom, TTo>(x);
        return TypeInfo.IsReal<TFrom>() ? Saturating<TFrom, TTo>(x) : Op.Convert<TFrom, TTo>(x);
    }

    /// <summary>To the nearest value, and checked, as <see cref="Convert"/> does it.</summary>
    public static TTo Nearest<TFrom, TTo>(TFrom x)
    {
        if (TypeInfo.IsSame<TTo, bool>())
            return Runtime.Reinterpret<bool, TTo>(!Number<TFrom>.IsZero(x));
        if (TypeInfo.IsReal<TTo>())
            return Op.Convert<TFrom, TTo>(x);
        return Op.ConvertChecked<TFrom, TTo>(TypeInfo.IsReal<TFrom>() ? Llvm.RoundEven(x) : x);
    }

    static float Widen<THalf>(THalf x) => (float)Runtime.Reinterpret<THalf, Half>(x);
}
