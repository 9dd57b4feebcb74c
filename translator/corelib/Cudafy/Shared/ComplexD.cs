using System;

namespace Cudafy.Types;

/// <summary>A complex number of double precision.</summary>
/// <param name="real">The real part.</param>
/// <param name="imaginary">The imaginary part.</param>
public partial struct ComplexD(double real, double imaginary)
{
    /// <summary>The real part.</summary>
    public double x = real;

    /// <summary>The imaginary part.</summary>
    public double y = imaginary;

    /// <summary>The conjugate.</summary>
    public static ComplexD Conj(ComplexD x) => new(x.x, -x.y);

    /// <summary>The sum.</summary>
    public static ComplexD Add(ComplexD x, ComplexD y) => new(x.x + y.x, x.y + y.y);

    /// <summary>The difference.</summary>
    public static ComplexD Subtract(ComplexD x, ComplexD y) => new(x.x - y.x, x.y - y.y);

    /// <summary>The product.</summary>
    public static ComplexD Multiply(ComplexD x, ComplexD y) => new(x.x * y.x - x.y * y.y, x.x * y.y + x.y * y.x);

    /// <summary>The quotient. Both are scaled first, so that squaring the divisor cannot overflow.</summary>
    public static ComplexD Divide(ComplexD x, ComplexD y)
    {
        double scale = Math.Max(Math.Abs(y.x), Math.Abs(y.y));
        ComplexD divisor = new(y.x / scale, y.y / scale);
        ComplexD product = Multiply(new(x.x / scale, x.y / scale), Conj(divisor));
        double norm = divisor.x * divisor.x + divisor.y * divisor.y;
        return new(product.x / norm, product.y / norm);
    }

    /// <summary>The magnitude, without overflow on the way.</summary>
    public static double Abs(ComplexD x)
    {
        double large = Math.Max(Math.Abs(x.x), Math.Abs(x.y)), small = Math.Min(Math.Abs(x.x), Math.Abs(x.y));
        double ratio = small == large ? 1 : small / large;
        return large * Math.Sqrt(1 + ratio * ratio);
    }
}
