using Cilica.Corelib.GenericOperators;
using Cilica.Intrinsics;

namespace Cilica.Corelib;

// docs/maths.md gives the error bounds of these.
internal partial struct Real<T>
{
    public static T Exp(T x) => DeviceLib.Exp(x);
    public static T Exp2(T x) => DeviceLib.Exp2(x);
    public static T Exp10(T x) => DeviceLib.Exp10(x);
    public static T ExpM1(T x) => DeviceLib.ExpM1(x);
    public static T Log(T x) => DeviceLib.Log(x);
    public static T Log2(T x) => DeviceLib.Log2(x);
    public static T Log10(T x) => DeviceLib.Log10(x);
    public static T Cbrt(T x) => DeviceLib.Cbrt(x);
    public static T Sin(T x) => DeviceLib.Sin(x);
    public static T Cos(T x) => DeviceLib.Cos(x);
    public static T Tan(T x) => DeviceLib.Tan(x);
    public static T SinPi(T x) => DeviceLib.SinPi(x);
    public static T CosPi(T x) => DeviceLib.CosPi(x);
    public static T TanPi(T x) => DeviceLib.TanPi(x);
    public static T Asin(T x) => DeviceLib.Asin(x);
    public static T Acos(T x) => DeviceLib.Acos(x);
    public static T Atan(T x) => DeviceLib.Atan(x);
    public static T Sinh(T x) => DeviceLib.Sinh(x);
    public static T Cosh(T x) => DeviceLib.Cosh(x);
    public static T Tanh(T x) => DeviceLib.Tanh(x);
    public static T Asinh(T x) => DeviceLib.Asinh(x);
    public static T Acosh(T x) => DeviceLib.Acosh(x);
    public static T Atanh(T x) => DeviceLib.Atanh(x);
    public static T LogP1(T x) => DeviceLib.Log1P(x);
    public static T Pow(T x, T y) => DeviceLib.Pow(x, y);
    public static T Hypot(T x, T y) => DeviceLib.Hypot(x, y);
    public static T Atan2(T y, T x) => DeviceLib.Atan2(y, x);

    // By the same formulas as in .NET.
    public static (T, T) SinCos(T x) => (Sin(x), Cos(x));
    public static (T, T) SinCosPi(T x) => (SinPi(x), CosPi(x));
    public static T AsinPi(T x) => Asin(x) / Pi;
    public static T AcosPi(T x) => Acos(x) / Pi;
    public static T AtanPi(T x) => Atan(x) / Pi;
    public static T Atan2Pi(T y, T x) => Atan2(y, x) / Pi;
    public static T Exp2M1(T x) => Exp2(x) - One;
    public static T Exp10M1(T x) => Exp10(x) - One;
    public static T Log2P1(T x) => Log2(x + One);
    public static T Log10P1(T x) => Log10(x + One);

    public static T Log(T x, T newBase)
    {
        bool isDegenerate = Op.Equal(newBase, Zero) | IsPositiveInfinity(newBase);
        return Op.Equal(newBase, One) | (isDegenerate & !Op.Equal(x, One)) ? NaN : Log(x) / Log(newBase);
    }

    public static T RootN(T x, int n)
    {
        bool isOdd = (n & 1) != 0;
        if (n == 0 | (x < Zero & !isOdd))
            return NaN;
        T size = Abs(x), degree = Op.Convert<int, T>(n), power = One / degree;
        T root = n == 2 ? Sqrt(size) : n == 3 ? Cbrt(size) : Pow(size, power);
        // .NET takes a float's root in doubles. This makes up for the digits that 1 / n loses in a float.
        if (TypeInfo.Size<T>() == 4 && n != 2 && n != 3 && IsNormal(root))
            root = Llvm.Fma(root, Llvm.Fma(-power, degree, One) * power * Log(size), root);
        return isOdd ? CopySign(root, x) : root;
    }
}
