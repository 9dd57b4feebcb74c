namespace Cudafy;

/// <summary>Single-precision counterparts of <see cref="Math"/>.</summary>
public static class GMath
{
    /// <inheritdoc cref="Math.PI"/>
    public const float PI = (float)Math.PI;

    /// <inheritdoc cref="Math.E"/>
    public const float E = (float)Math.E;

    /// <inheritdoc cref="Math.Abs(float)"/>
    public static float Abs(float value) => Math.Abs(value);

    /// <inheritdoc cref="Math.Abs(int)"/>
    public static int Abs(int value) => Math.Abs(value);

    /// <inheritdoc cref="Math.Abs(long)"/>
    public static long Abs(long value) => Math.Abs(value);

    /// <inheritdoc cref="Math.Min(float, float)"/>
    public static float Min(float x, float y) => Math.Min(x, y);

    /// <inheritdoc cref="Math.Max(float, float)"/>
    public static float Max(float x, float y) => Math.Max(x, y);

    /// <inheritdoc cref="Math.Round(double)"/>
    public static float Round(float value) => (float)Math.Round(value);

    /// <inheritdoc cref="Math.Floor(double)"/>
    public static float Floor(float value) => (float)Math.Floor(value);

    /// <inheritdoc cref="Math.Ceiling(double)"/>
    public static float Ceiling(float value) => (float)Math.Ceiling(value);

    /// <inheritdoc cref="Math.Truncate(double)"/>
    public static float Truncate(float value) => (float)Math.Truncate(value);

    /// <inheritdoc cref="Math.Sqrt(double)"/>
    public static float Sqrt(float value) => (float)Math.Sqrt(value);

    /// <inheritdoc cref="Math.Exp(double)"/>
    public static float Exp(float value) => (float)Math.Exp(value);

    /// <inheritdoc cref="Math.Log(double)"/>
    public static float Log(float value) => (float)Math.Log(value);

    /// <inheritdoc cref="Math.Log10(double)"/>
    public static float Log10(float value) => (float)Math.Log10(value);

    /// <inheritdoc cref="Math.Pow"/>
    public static float Pow(float x, float y) => (float)Math.Pow(x, y);

    /// <inheritdoc cref="Math.Sin(double)"/>
    public static float Sin(float value) => (float)Math.Sin(value);

    /// <inheritdoc cref="Math.Cos(double)"/>
    public static float Cos(float value) => (float)Math.Cos(value);

    /// <inheritdoc cref="Math.Tan(double)"/>
    public static float Tan(float value) => (float)Math.Tan(value);

    /// <inheritdoc cref="Math.Asin(double)"/>
    public static float Asin(float value) => (float)Math.Asin(value);

    /// <inheritdoc cref="Math.Acos(double)"/>
    public static float Acos(float value) => (float)Math.Acos(value);

    /// <inheritdoc cref="Math.Atan(double)"/>
    public static float Atan(float value) => (float)Math.Atan(value);

    /// <inheritdoc cref="Math.Atan2"/>
    public static float Atan2(float y, float x) => (float)Math.Atan2(y, x);

    /// <inheritdoc cref="Math.Sinh(double)"/>
    public static float Sinh(float value) => (float)Math.Sinh(value);

    /// <inheritdoc cref="Math.Cosh(double)"/>
    public static float Cosh(float value) => (float)Math.Cosh(value);

    /// <inheritdoc cref="Math.Tanh(double)"/>
    public static float Tanh(float value) => (float)Math.Tanh(value);
}
