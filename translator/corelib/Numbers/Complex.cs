using Cilica.Corelib;

namespace System.Numerics;

/// <summary>Arithmetic takes .NET's steps in .NET's order, which decide the last bit and the special values.</summary>
public readonly struct Complex(double real, double imaginary)
{
    readonly double m_real = real;
    readonly double m_imaginary = imaginary;

    public static Complex Zero => default;
    public static Complex One => new(1, 0);
    public static Complex NegativeOne => new(-1, 0);
    public static Complex ImaginaryOne => new(0, 1);
    public static Complex NaN => new(Real<double>.NaN, Real<double>.NaN);
    public static Complex Infinity => new(Real<double>.PositiveInfinity, Real<double>.PositiveInfinity);
    public static Complex AdditiveIdentity => Zero;
    public static Complex MultiplicativeIdentity => One;

    public double Real => m_real;
    public double Imaginary => m_imaginary;
    public double Magnitude => Real<double>.Hypot(m_real, m_imaginary);
    public double Phase => Math.Atan2(m_imaginary, m_real);

    public static implicit operator Complex(double x) => new(x, 0);
    public static implicit operator Complex(float x) => new(x, 0);
    public static implicit operator Complex(Half x) => new((double)x, 0);
    public static implicit operator Complex(sbyte x) => new(x, 0);
    public static implicit operator Complex(byte x) => new(x, 0);
    public static implicit operator Complex(char x) => new(x, 0);
    public static implicit operator Complex(short x) => new(x, 0);
    public static implicit operator Complex(ushort x) => new(x, 0);
    public static implicit operator Complex(int x) => new(x, 0);
    public static implicit operator Complex(uint x) => new(x, 0);
    public static implicit operator Complex(long x) => new(x, 0);
    public static implicit operator Complex(ulong x) => new(x, 0);

    public static Complex operator +(Complex a) => a;
    public static Complex operator -(Complex a) => new(-a.Real, -a.Imaginary);
    public static Complex operator ++(Complex a) => a + One;
    public static Complex operator --(Complex a) => a - One;
    public static Complex operator +(Complex a, Complex b) => new(a.Real + b.Real, a.Imaginary + b.Imaginary);
    public static Complex operator +(Complex a, double b) => new(a.Real + b, a.Imaginary);
    public static Complex operator +(double a, Complex b) => b + a;
    public static Complex operator -(Complex a, Complex b) => new(a.Real - b.Real, a.Imaginary - b.Imaginary);
    public static Complex operator -(Complex a, double b) => new(a.Real - b, a.Imaginary);
    public static Complex operator -(double a, Complex b) => new(a - b.Real, -b.Imaginary);
    public static Complex operator *(Complex a, double b) => a * (Complex)b;
    public static Complex operator *(double a, Complex b) => (Complex)a * b;
    public static Complex operator /(Complex a, double b) => a / (Complex)b;
    public static Complex operator /(double a, Complex b) => (Complex)a / b;
    public static bool operator ==(Complex a, Complex b) => a.Real == b.Real & a.Imaginary == b.Imaginary;
    public static bool operator !=(Complex a, Complex b) => !(a == b);

    // Where both parts come out as NaN, these two look for an infinity or a zero, as Annex G of the C standard does.
    public static Complex operator *(Complex a, Complex b)
    {
        Complex product = PlainProduct(a, b);
        if (!product.IsAllNaN)
            return product;
        bool hasOverflowed = IsInfinity(new(a.Real * b.Real, a.Imaginary * b.Imaginary))
            | IsInfinity(new(a.Real * b.Imaginary, a.Imaginary * b.Real));
        return IsInfinity(a) | IsInfinity(b) | hasOverflowed
            ? PlainProduct(a.Direction, b.Direction).Scaled(Real<double>.PositiveInfinity)
            : product;
    }

    // Smith's method: dividing through by the larger part keeps the squares from overflowing.
    public static Complex operator /(Complex a, Complex b)
    {
        bool isWide = b.Slope(out double slope, out double scale);
        Complex quotient = new(
            (isWide ? a.Real + a.Imaginary * slope : a.Imaginary + a.Real * slope) / scale,
            (isWide ? a.Imaginary - a.Real * slope : a.Imaginary * slope - a.Real) / scale);
        if (!quotient.IsAllNaN)
            return quotient;
        if (b == Zero)
            return a.Scaled(Math.CopySign(Real<double>.PositiveInfinity, b.Real));
        if (!(IsInfinity(a) & IsFinite(b)) & !(IsFinite(a) & IsInfinity(b)))
            return quotient;
        return PlainProduct(a.Direction, Conjugate(b.Direction)).Scaled(IsFinite(a) ? 0 : Real<double>.PositiveInfinity);
    }

    public static Complex Negate(Complex a) => -a;
    public static Complex Add(Complex a, Complex b) => a + b;
    public static Complex Add(Complex a, double b) => a + b;
    public static Complex Add(double a, Complex b) => a + b;
    public static Complex Subtract(Complex a, Complex b) => a - b;
    public static Complex Subtract(Complex a, double b) => a - b;
    public static Complex Subtract(double a, Complex b) => a - b;
    public static Complex Multiply(Complex a, Complex b) => a * b;
    public static Complex Multiply(Complex a, double b) => a * b;
    public static Complex Multiply(double a, Complex b) => a * b;
    public static Complex Divide(Complex a, Complex b) => a / b;
    public static Complex Divide(Complex a, double b) => a / b;
    public static Complex Divide(double a, Complex b) => a / b;
    public static Complex Conjugate(Complex a) => new(a.Real, -a.Imaginary);
    public static Complex Reciprocal(Complex a) => a == Zero ? Zero : One / a;
    public static double Abs(Complex a) => a.Magnitude;

    public static bool IsFinite(Complex a) => Real<double>.IsFinite(a.Real) & Real<double>.IsFinite(a.Imaginary);
    public static bool IsInfinity(Complex a) => Real<double>.IsInfinity(a.Real) | Real<double>.IsInfinity(a.Imaginary);
    public static bool IsNaN(Complex a) => !IsInfinity(a) & !IsFinite(a);
    public static bool IsZero(Complex a) => a == Zero;

    public static Complex FromPolarCoordinates(double magnitude, double phase) =>
        new(magnitude * Math.Cos(phase), magnitude * Math.Sin(phase));

    public static Complex Exp(Complex a) => FromPolarCoordinates(Math.Exp(a.Real), a.Imaginary);
    public static Complex Log(Complex a) => new(Math.Log(a.Magnitude), a.Phase);
    public static Complex Log(Complex a, double newBase) => Log(a) / Log(newBase);
    public static Complex Log10(Complex a) => Log(a).Scaled(0.4342944819032518);
    public static Complex Pow(Complex a, double power) => Pow(a, new Complex(power, 0));
    public static Complex Sinh(Complex a) => Sin(a.TurnedLeft).TurnedRight;
    public static Complex Cosh(Complex a) => Cos(a.TurnedLeft);
    public static Complex Tanh(Complex a) => Tan(a.TurnedLeft).TurnedRight;

    public static Complex Pow(Complex a, Complex power)
    {
        if (power == Zero)
            return One;
        if (a == Zero)
            return Zero;
        double size = a.Magnitude, phase = a.Phase;
        return FromPolarCoordinates(
            Math.Pow(size, power.Real) * Math.Exp(-power.Imaginary * phase),
            power.Real * phase + power.Imaginary * Math.Log(size));
    }

    public static Complex Sin(Complex a) =>
        new(Math.Sin(a.Real) * Math.Cosh(a.Imaginary), Math.Cos(a.Real) * Math.Sinh(a.Imaginary));

    public static Complex Cos(Complex a) =>
        new(Math.Cos(a.Real) * Math.Cosh(a.Imaginary), -Math.Sin(a.Real) * Math.Sinh(a.Imaginary));

    public static Complex Tan(Complex a)
    {
        // Divided through by the hyperbolic cosine, which may overflow.
        double cosh = Math.Cosh(2 * a.Imaginary), scale = 1 + Math.Cos(2 * a.Real) / cosh;
        return new(Math.Sin(2 * a.Real) / cosh / scale, Math.Tanh(2 * a.Imaginary) / scale);
    }

    public static Complex Atan(Complex a) =>
        new Complex(0, 0.5) * (Log(One - ImaginaryOne * a) - Log(One + ImaginaryOne * a));

    public static Complex Asin(Complex a)
    {
        (double sine, double tangent, double height) = Arc(Math.Abs(a.Real), Math.Abs(a.Imaginary));
        double angle = tangent < 0 ? Math.Asin(sine) : Math.Atan(tangent);
        return new(a.Real < 0 ? -angle : angle, a.Imaginary < 0 ? -height : height);
    }

    public static Complex Acos(Complex a)
    {
        (double sine, double tangent, double height) = Arc(Math.Abs(a.Real), Math.Abs(a.Imaginary));
        double angle = tangent < 0 ? Math.Acos(sine) : Math.Atan(1 / tangent);
        return new(a.Real < 0 ? 3.141592653589793 - angle : angle, a.Imaginary > 0 ? -height : height);
    }

    public static Complex Sqrt(Complex a)
    {
        if (a.Imaginary == 0)
            return a.Real < 0 ? new(0, Math.CopySign(Math.Sqrt(-a.Real), a.Imaginary)) : new(Math.Sqrt(Math.Abs(a.Real)), a.Imaginary);
        if (Real<double>.IsInfinity(a.Imaginary) & !Real<double>.IsNaN(a.Real))
            return new(Real<double>.PositiveInfinity, a.Imaginary);

        double scale = Math.Max(Math.Abs(a.Real), Math.Abs(a.Imaginary)) > 1e307 ? 2 : 1;
        double x = a.Real / (scale * scale), y = a.Imaginary / (scale * scale);
        double larger = Math.Sqrt((Real<double>.Hypot(x, y) + Math.Abs(x)) * 0.5), smaller = y / (2 * larger);
        return x >= 0
            ? new(larger * scale, smaller * scale)
            : new(Math.Abs(smaller) * scale, Math.CopySign(larger, y) * scale);
    }

    public bool Equals(Complex other) =>
        Number<double>.AreEqual(Real, other.Real) & Number<double>.AreEqual(Imaginary, other.Imaginary);

    /// <summary>
    /// The arc sine in the first quadrant, from the distances to -1 and 1, in forms that do not cancel. Its real part
    /// is given by its tangent, or by its sine where the tangent is -1.
    /// </summary>
    static (double Sine, double Tangent, double Height) Arc(double x, double y)
    {
        if (x > 1e150 | y > 1e150)
        {
            double larger = Math.Max(x, y), ratio = Math.Min(x, y) / larger;
            return (-1, x / y, 0.6931471805599453 + Math.Log(larger) + 0.5 * Real<double>.LogP1(ratio * ratio));
        }
        double far = Real<double>.Hypot(x + 1, y), near = Real<double>.Hypot(x - 1, y), mean = (far + near) * 0.5;
        double farSum = far + (x + 1), nearSum = near + Math.Abs(x - 1);
        // The mean's excess over the larger of x and 1, divided by y squared, and its excess over the smaller.
        double slight = (1 / farSum + 1 / nearSum) * 0.5, ample = (y * y / farSum + nearSum) * 0.5;
        double tangent = x <= 1 ? x / Math.Sqrt((mean + x) * ample) : x / y / Math.Sqrt((mean + x) * slight);
        double height = Real<double>.LogP1(x < 1
            ? y * y * slight + y * Math.Sqrt(slight * (mean + 1))
            : ample + Math.Sqrt(ample * (mean + 1)));
        return (x / mean, x / mean > 0.75 ? tangent : -1, height);
    }

    Complex TurnedLeft => new(-Imaginary, Real);
    Complex TurnedRight => new(Imaginary, -Real);

    bool IsAllNaN => Real<double>.IsNaN(Real) & Real<double>.IsNaN(Imaginary);

    /// <summary>With 1 for an infinite part and 0 beside it, and with 0 for NaN. Each part keeps its sign.</summary>
    Complex Direction => new(Tamed(Real), Tamed(Imaginary));

    double Tamed(double part) => IsInfinity(this) | Real<double>.IsNaN(part)
        ? Math.CopySign(Real<double>.IsInfinity(part) ? 1 : 0, part)
        : part;

    Complex Scaled(double factor) => new(Real * factor, Imaginary * factor);

    static Complex PlainProduct(Complex a, Complex b) =>
        new(a.Real * b.Real - a.Imaginary * b.Imaginary, a.Imaginary * b.Real + a.Real * b.Imaginary);

    /// <summary>Gives the smaller part over the larger, and whether the real part is the larger.</summary>
    bool Slope(out double slope, out double scale)
    {
        bool isWide = Math.Abs(Imaginary) < Math.Abs(Real);
        double larger = isWide ? Real : Imaginary, smaller = isWide ? Imaginary : Real;
        slope = smaller / larger;
        scale = larger + smaller * slope;
        return isWide;
    }
}
