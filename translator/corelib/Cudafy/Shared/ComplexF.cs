using System;

namespace Cudafy.Types;

/// <summary>A complex number of single precision.</summary>
/// <param name="real">The real part.</param>
/// <param name="imaginary">The imaginary part.</param>
public partial struct ComplexF(float real, float imaginary)
{
    /// <summary>The real part.</summary>
    public float x = real;

    /// <summary>The imaginary part.</summary>
    public float y = imaginary;

    /// <summary>The conjugate.</summary>
    public static ComplexF Conj(ComplexF x) => new(x.x, -x.y);

    /// <summary>The sum.</summary>
    public static ComplexF Add(ComplexF x, ComplexF y) => new(x.x + y.x, x.y + y.y);

    /// <summary>The difference.</summary>
    public static ComplexF Subtract(ComplexF x, ComplexF y) => new(x.x - y.x, x.y - y.y);

    /// <summary>The product.</summary>
    public static ComplexF Multiply(ComplexF x, ComplexF y) => new(x.x * y.x - x.y * y.y, x.x * y.y + x.y * y.x);

    /// <summary>The quotient. Both are scaled first, so that squaring the divisor cannot overflow.</summary>
    public static ComplexF Divide(ComplexF x, ComplexF y)
    {
        float scale = Math.Max(Math.Abs(y.x), Math.Abs(y.y));
        ComplexF divisor = new(y.x / scale, y.y / scale);
        ComplexF product = Multiply(new(x.x / scale, x.y / scale), Conj(divisor));
        float norm = divisor.x * divisor.x + divisor.y * divisor.y;
        return new(product.x / norm, product.y / norm);
    }

    /// <summary>The magnitude, without overflow on the way.</summary>
    public static float Abs(ComplexF x)
    {
        float large = Math.Max(Math.Abs(x.x), Math.Abs(x.y)), small = Math.Min(Math.Abs(x.x), Math.Abs(x.y));
        float ratio = small == large ? 1 : small / large;
        return large * GMath.Sqrt(1 + ratio * ratio);
    }
}
