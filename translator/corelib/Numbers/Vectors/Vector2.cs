using Cilica.Corelib;
using Cilica.Intrinsics;

namespace System.Numerics;

public struct Vector2(float x, float y)
{
    public float X = x;
    public float Y = y;

    public Vector2(float value) : this(value, value) { }
    public Vector2(ReadOnlySpan<float> values) : this(values[0], values[1]) { }

    public static Vector2 Create(float value) => new(value);
    public static Vector2 Create(ReadOnlySpan<float> values) => new(values);
    public static Vector2 Create(float x, float y) => new(x, y);

    public static Vector2 Zero => default;
    public static Vector2 One => new(1);
    public static Vector2 UnitX => new(1, 0);
    public static Vector2 UnitY => new(0, 1);
    public static Vector2 E => new(Real<float>.E);
    public static Vector2 Pi => new(Real<float>.Pi);
    public static Vector2 Tau => new(Real<float>.Tau);
    public static Vector2 Epsilon => new(Real<float>.Epsilon);
    public static Vector2 NaN => new(Real<float>.NaN);
    public static Vector2 PositiveInfinity => new(Real<float>.PositiveInfinity);
    public static Vector2 NegativeInfinity => new(Real<float>.NegativeInfinity);
    public static Vector2 NegativeZero => new(Real<float>.NegativeZero);

    public float this[int index]
    {
        readonly get => Lanes.Check(index, 2) switch { 0 => X, _ => Y };
        set
        {
            Lanes.Check(index, 2);
            this = new(index == 0 ? value : X, index == 1 ? value : Y);
        }
    }

    public static Vector2 operator +(Vector2 a, Vector2 b) => new(a.X + b.X, a.Y + b.Y);
    public static Vector2 operator -(Vector2 a, Vector2 b) => new(a.X - b.X, a.Y - b.Y);
    public static Vector2 operator *(Vector2 a, Vector2 b) => new(a.X * b.X, a.Y * b.Y);
    public static Vector2 operator /(Vector2 a, Vector2 b) => new(a.X / b.X, a.Y / b.Y);
    public static Vector2 operator -(Vector2 a) => new(-a.X, -a.Y);
    public static Vector2 operator +(Vector2 a) => a;
    public static Vector2 operator *(Vector2 a, float b) => a * new Vector2(b);
    public static Vector2 operator *(float a, Vector2 b) => b * a;
    public static Vector2 operator /(Vector2 a, float b) => a / new Vector2(b);
    public static bool operator ==(Vector2 a, Vector2 b) => a.X == b.X & a.Y == b.Y;
    public static bool operator !=(Vector2 a, Vector2 b) => !(a == b);

    public static Vector2 Add(Vector2 a, Vector2 b) => a + b;
    public static Vector2 Subtract(Vector2 a, Vector2 b) => a - b;
    public static Vector2 Multiply(Vector2 a, Vector2 b) => a * b;
    public static Vector2 Divide(Vector2 a, Vector2 b) => a / b;
    public static Vector2 Multiply(Vector2 a, float b) => a * b;
    public static Vector2 Multiply(float a, Vector2 b) => a * b;
    public static Vector2 Divide(Vector2 a, float b) => a / b;
    public static Vector2 Negate(Vector2 a) => -a;

    public static Vector2 Abs(Vector2 a) => new(MathF.Abs(a.X), MathF.Abs(a.Y));
    public static Vector2 SquareRoot(Vector2 a) => new(MathF.Sqrt(a.X), MathF.Sqrt(a.Y));
    public static Vector2 Round(Vector2 a) => new(MathF.Round(a.X), MathF.Round(a.Y));
    public static Vector2 Truncate(Vector2 a) => new(MathF.Truncate(a.X), MathF.Truncate(a.Y));
    public static Vector2 Sin(Vector2 a) => new(MathF.Sin(a.X), MathF.Sin(a.Y));
    public static Vector2 Cos(Vector2 a) => new(MathF.Cos(a.X), MathF.Cos(a.Y));
    public static Vector2 Exp(Vector2 a) => new(MathF.Exp(a.X), MathF.Exp(a.Y));
    public static Vector2 Log(Vector2 a) => new(MathF.Log(a.X), MathF.Log(a.Y));
    public static Vector2 Log2(Vector2 a) => new(MathF.Log2(a.X), MathF.Log2(a.Y));
    public static Vector2 Round(Vector2 a, MidpointRounding mode) =>
        new(MathF.Round(a.X, mode), MathF.Round(a.Y, mode));
    public static Vector2 DegreesToRadians(Vector2 a) =>
        new(Real<float>.DegreesToRadians(a.X), Real<float>.DegreesToRadians(a.Y));
    public static Vector2 RadiansToDegrees(Vector2 a) =>
        new(Real<float>.RadiansToDegrees(a.X), Real<float>.RadiansToDegrees(a.Y));
    public static Vector2 Min(Vector2 a, Vector2 b) => new(Real<float>.Min(a.X, b.X), Real<float>.Min(a.Y, b.Y));
    public static Vector2 Max(Vector2 a, Vector2 b) => new(Real<float>.Max(a.X, b.X), Real<float>.Max(a.Y, b.Y));
    public static Vector2 MinNumber(Vector2 a, Vector2 b) =>
        new(Real<float>.MinNumber(a.X, b.X), Real<float>.MinNumber(a.Y, b.Y));
    public static Vector2 MaxNumber(Vector2 a, Vector2 b) =>
        new(Real<float>.MaxNumber(a.X, b.X), Real<float>.MaxNumber(a.Y, b.Y));
    public static Vector2 MinMagnitude(Vector2 a, Vector2 b) =>
        new(Real<float>.MinMagnitude(a.X, b.X), Real<float>.MinMagnitude(a.Y, b.Y));
    public static Vector2 MaxMagnitude(Vector2 a, Vector2 b) =>
        new(Real<float>.MaxMagnitude(a.X, b.X), Real<float>.MaxMagnitude(a.Y, b.Y));
    public static Vector2 MinMagnitudeNumber(Vector2 a, Vector2 b) =>
        new(Real<float>.MinMagnitudeNumber(a.X, b.X), Real<float>.MinMagnitudeNumber(a.Y, b.Y));
    public static Vector2 MaxMagnitudeNumber(Vector2 a, Vector2 b) =>
        new(Real<float>.MaxMagnitudeNumber(a.X, b.X), Real<float>.MaxMagnitudeNumber(a.Y, b.Y));
    public static Vector2 CopySign(Vector2 a, Vector2 b) =>
        new(Real<float>.CopySign(a.X, b.X), Real<float>.CopySign(a.Y, b.Y));
    public static Vector2 Hypot(Vector2 a, Vector2 b) => new(Real<float>.Hypot(a.X, b.X), Real<float>.Hypot(a.Y, b.Y));
    public static Vector2 MinNative(Vector2 a, Vector2 b) =>
        new(Number<float>.MinNative(a.X, b.X), Number<float>.MinNative(a.Y, b.Y));
    public static Vector2 MaxNative(Vector2 a, Vector2 b) =>
        new(Number<float>.MaxNative(a.X, b.X), Number<float>.MaxNative(a.Y, b.Y));
    public static Vector2 FusedMultiplyAdd(Vector2 a, Vector2 b, Vector2 c) =>
        new(Llvm.Fma(a.X, b.X, c.X), Llvm.Fma(a.Y, b.Y, c.Y));

    public static Vector2 MultiplyAddEstimate(Vector2 a, Vector2 b, Vector2 c) => FusedMultiplyAdd(a, b, c);
    public static (Vector2, Vector2) SinCos(Vector2 a) => (Sin(a), Cos(a));
    public static Vector2 Clamp(Vector2 a, Vector2 min, Vector2 max) => Min(Max(a, min), max);
    public static Vector2 ClampNative(Vector2 a, Vector2 min, Vector2 max) => MinNative(MaxNative(a, min), max);
    public static Vector2 Lerp(Vector2 a, Vector2 b, Vector2 amount) => FusedMultiplyAdd(a, One - amount, b * amount);
    public static Vector2 Lerp(Vector2 a, Vector2 b, float amount) => Lerp(a, b, new Vector2(amount));
    public static float Sum(Vector2 a) => a.X + a.Y;
    public static float Dot(Vector2 a, Vector2 b) => Sum(a * b);
    public static float Distance(Vector2 a, Vector2 b) => (a - b).Length();
    public static float DistanceSquared(Vector2 a, Vector2 b) => (a - b).LengthSquared();
    public static Vector2 Normalize(Vector2 a) => a / a.Length();
    public static Vector2 Reflect(Vector2 a, Vector2 normal) => FusedMultiplyAdd(new(-2 * Dot(a, normal)), normal, a);
    public static Vector2 Transform(Vector2 a, Matrix4x4 m) => Vector4.Transform(a, m).AsVector2();
    public static Vector2 Transform(Vector2 a, Quaternion q) => Vector4.Transform(a, q).AsVector2();
    public static Vector2 TransformNormal(Vector2 a, Matrix4x4 m) => m.Combine(a).AsVector2();
    public static float Cross(Vector2 a, Vector2 b) => a.X * b.Y - a.Y * b.X;

    public readonly float LengthSquared() => Dot(this, this);
    public readonly float Length() => MathF.Sqrt(LengthSquared());
    public readonly void CopyTo(float[] array) => CopyTo(array, 0);

    public readonly void CopyTo(float[] array, int index)
    {
        array[index] = X;
        array[index + 1] = Y;
    }

    public readonly bool Equals(Vector2 other) =>
        Number<float>.AreEqual(X, other.X)
        & Number<float>.AreEqual(Y, other.Y);
}
