using System;
using Cilica.Corelib.GenericOperators;
using Cilica.Intrinsics;

namespace Cilica.Corelib;

internal partial struct Real<T>
{
    static bool IsSingle => TypeInfo.Size<T>() == 4;

    public static T Floor(T x) => Llvm.Floor(x);
    public static T Ceiling(T x) => Llvm.Ceil(x);
    public static T Truncate(T x) => Llvm.Trunc(x);
    public static T Round(T x) => Llvm.RoundEven(x);
    public static T Round(T x, int digits) => Round(x, digits, MidpointRounding.ToEven);

    public static T Round(T x, MidpointRounding mode) => mode switch
    {
        MidpointRounding.ToEven => Round(x),
        // Adding a whole half would carry the number just below it up to one.
        MidpointRounding.AwayFromZero => Truncate(x + CopySign(Of(0.49999997f, 0.49999999999999994), x)),
        MidpointRounding.ToZero => Truncate(x),
        MidpointRounding.ToNegativeInfinity => Floor(x),
        MidpointRounding.ToPositiveInfinity => Ceiling(x),
        _ => throw new ArgumentException("The rounding mode is not a MidpointRounding."),
    };

    /// <summary>Rounds the number's exact value, so the product with the power of ten is kept in two parts.</summary>
    public static T Round(T x, int digits, MidpointRounding mode)
    {
        if (digits < 0)
            throw new ArgumentOutOfRangeException("digits", "It cannot be negative.");
        if ((uint)mode > (uint)MidpointRounding.ToPositiveInfinity)
            throw new ArgumentException("The rounding mode is not a MidpointRounding.");
        int exactDigits = IsSingle ? 10 : 22, used = Math.Min(digits, exactDigits);
        T scale = Factor(1, Of(1e1)) * Factor(2, Of(1e2)) * Factor(4, Of(1e4)) * Factor(8, Of(1e8)) * Factor(16, Of(1e16));
        T size = Abs(x), scaled = size * scale, wholes = Of(16777216f, 9007199254740992);
        if (!(scaled < Of(4) * wholes) | Op.Equal(x, Zero))
            return x;
        if (digits > exactDigits)
            throw new NotSupportedException("A kernel rounds a small float to 10 digits at most, and a double to 22.");

        T error = Llvm.Fma(size, scale, -scaled);
        bool isNegative = IsNegative(x);
        return CopySign(
            scaled < wholes
                ? RoundSum(scaled, error, mode, isNegative) / scale
                : size + (RoundSum(error, Zero, mode, isNegative) - error) / scale,
            x);

        T Factor(int bit, T power) => (used & bit) != 0 ? power : One;
    }

    /// <summary>Rounds a magnitude that is an exact sum, of which the second part is tiny.</summary>
    static T RoundSum(T high, T low, MidpointRounding mode, bool isNegative)
    {
        T below = Floor(high);
        if (Op.Equal(below, high) & low < Zero)
            below -= One;
        T pastHalf = high - below - Of(0.5);
        bool isWhole = Op.Equal(below, high) & Op.Equal(low, Zero), isTie = Op.Equal(pastHalf, -low);
        bool goesUp = mode switch
        {
            MidpointRounding.ToEven => isTie ? IsOddInteger(below) : pastHalf > -low,
            MidpointRounding.AwayFromZero => pastHalf >= -low,
            MidpointRounding.ToZero => false,
            _ => !isWhole & isNegative == (mode == MidpointRounding.ToNegativeInfinity),
        };
        return goesUp ? below + One : below;
    }
}
