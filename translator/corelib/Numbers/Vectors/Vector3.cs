using Cilica.Corelib;
using Cilica.Intrinsics;

namespace System.Numerics;

public struct Vector3(float x, float y, float z)
{
    public float X = x;
    public float Y = y;
    public float Z = z;

    public Vector3(float value) : this(value, value, value) { }
    public Vector3(Vector2 v, float z) : this(v.X, v.Y, z) { }
    public Vector3(ReadOnlySpan<float> values) : this(values[0], values[1], values[2]) { }

    public static Vector3 Create(float value) => new(value);
    public static Vector3 Create(Vector2 v, float z) => new(v, z);
    public static Vector3 Create(ReadOnlySpan<float> values) => new(values);
    public static Vector3 Create(float x, float y, float z) => new(x, y, z);

    public static Vector3 Zero => default;
    public static Vector3 One => new(1);
    public static Vector3 UnitX => new(1, 0, 0);
    public static Vector3 UnitY => new(0, 1, 0);
    public static Vector3 UnitZ => new(0, 0, 1);
    public static Vector3 E => new(Real<float>.E);
    public static Vector3 Pi => new(Real<float>.Pi);
    public static Vector3 Tau => new(Real<float>.Tau);
    public static Vector3 Epsilon => new(Real<float>.Epsilon);
    public static Vector3 NaN => new(Real<float>.NaN);
    public static Vector3 PositiveInfinity => new(Real<float>.PositiveInfinity);
    public static Vector3 NegativeInfinity => new(Real<float>.NegativeInfinity);
    public static Vector3 NegativeZero => new(Real<float>.NegativeZero);

    public float this[int index]
    {
        readonly get => Lanes.Check(index, 3) switch { 0 => X, 1 => Y, _ => Z };
        set
        {
            Lanes.Check(index, 3);
            this = new(index == 0 ? value : X, index == 1 ? value : Y, index == 2 ? value : Z);
        }
    }

    public static Vector3 operator +(Vector3 a, Vector3 b) => new(a.X + b.X, a.Y + b.Y, a.Z + b.Z);
    public static Vector3 operator -(Vector3 a, Vector3 b) => new(a.X - b.X, a.Y - b.Y, a.Z - b.Z);
    public static Vector3 operator *(Vector3 a, Vector3 b) => new(a.X * b.X, a.Y * b.Y, a.Z * b.Z);
    public static Vector3 operator /(Vector3 a, Vector3 b) => new(a.X / b.X, a.Y / b.Y, a.Z / b.Z);
    public static Vector3 operator -(Vector3 a) => new(-a.X, -a.Y, -a.Z);
    public static Vector3 operator +(Vector3 a) => a;
    public static Vector3 operator *(Vector3 a, float b) => a * new Vector3(b);
    public static Vector3 operator *(float a, Vector3 b) => b * a;
    public static Vector3 operator /(Vector3 a, float b) => a / new Vector3(b);
    public static bool operator ==(Vector3 a, Vector3 b) => a.X == b.X & a.Y == b.Y & a.Z == b.Z;
    public static bool operator !=(Vector3 a, Vector3 b) => !(a == b);

    public static Vector3 Add(Vector3 a, Vector3 b) => a + b;
    public static Vector3 Subtract(Vector3 a, Vector3 b) => a - b;
    public static Vector3 Multiply(Vector3 a, Vector3 b) => a * b;
    public static Vector3 Divide(Vector3 a, Vector3 b) => a / b;
    public static Vector3 Multiply(Vector3 a, float b) => a * b;
    public static Vector3 Multiply(float a, Vector3 b) => a * b;
    public static Vector3 Divide(Vector3 a, float b) => a / b;
    public static Vector3 Negate(Vector3 a) => -a;

    public static Vector3 Abs(Vector3 a) => new(MathF.Abs(a.X), MathF.Abs(a.Y), MathF.Abs(a.Z));
    public static Vector3 SquareRoot(Vector3 a) => new(MathF.Sqrt(a.X), MathF.Sqrt(a.Y), MathF.Sqrt(a.Z));
    public static Vector3 Round(Vector3 a) => new(MathF.Round(a.X), MathF.Round(a.Y), MathF.Round(a.Z));
    public static Vector3 Truncate(Vector3 a) => new(MathF.Truncate(a.X), MathF.Truncate(a.Y), MathF.Truncate(a.Z));
    public static Vector3 Sin(Vector3 a) => new(MathF.Sin(a.X), MathF.Sin(a.Y), MathF.Sin(a.Z));
    public static Vector3 Cos(Vector3 a) => new(MathF.Cos(a.X), MathF.Cos(a.Y), MathF.Cos(a.Z));
    public static Vector3 Exp(Vector3 a) => new(MathF.Exp(a.X), MathF.Exp(a.Y), MathF.Exp(a.Z));
    public static Vector3 Log(Vector3 a) => new(MathF.Log(a.X), MathF.Log(a.Y), MathF.Log(a.Z));
    public static Vector3 Log2(Vector3 a) => new(MathF.Log2(a.X), MathF.Log2(a.Y), MathF.Log2(a.Z));
    public static Vector3 Round(Vector3 a, MidpointRounding mode) =>
        new(MathF.Round(a.X, mode), MathF.Round(a.Y, mode), MathF.Round(a.Z, mode));
    public static Vector3 DegreesToRadians(Vector3 a) =>
        new(Real<float>.DegreesToRadians(a.X), Real<float>.DegreesToRadians(a.Y), Real<float>.DegreesToRadians(a.Z));
    public static Vector3 RadiansToDegrees(Vector3 a) =>
        new(Real<float>.RadiansToDegrees(a.X), Real<float>.RadiansToDegrees(a.Y), Real<float>.RadiansToDegrees(a.Z));
    public static Vector3 Min(Vector3 a, Vector3 b) =>
        new(Real<float>.Min(a.X, b.X), Real<float>.Min(a.Y, b.Y), Real<float>.Min(a.Z, b.Z));
    public static Vector3 Max(Vector3 a, Vector3 b) =>
        new(Real<float>.Max(a.X, b.X), Real<float>.Max(a.Y, b.Y), Real<float>.Max(a.Z, b.Z));
    public static Vector3 MinNumber(Vector3 a, Vector3 b) =>
        new(Real<float>.MinNumber(a.X, b.X), Real<float>.MinNumber(a.Y, b.Y), Real<float>.MinNumber(a.Z, b.Z));
    public static Vector3 MaxNumber(Vector3 a, Vector3 b) =>
        new(Real<float>.MaxNumber(a.X, b.X), Real<float>.MaxNumber(a.Y, b.Y), Real<float>.MaxNumber(a.Z, b.Z));
    public static Vector3 MinMagnitude(Vector3 a, Vector3 b) => new(
        Real<float>.MinMagnitude(a.X, b.X),
        Real<float>.MinMagnitude(a.Y, b.Y),
        Real<float>.MinMagnitude(a.Z, b.Z));
    public static Vector3 MaxMagnitude(Vector3 a, Vector3 b) => new(
        Real<float>.MaxMagnitude(a.X, b.X),
        Real<float>.MaxMagnitude(a.Y, b.Y),
        Real<float>.MaxMagnitude(a.Z, b.Z));
    public static Vector3 MinMagnitudeNumber(Vector3 a, Vector3 b) => new(
        Real<float>.MinMagnitudeNumber(a.X, b.X),
        Real<float>.MinMagnitudeNumber(a.Y, b.Y),
        Real<float>.MinMagnitudeNumber(a.Z, b.Z));
    public static Vector3 MaxMagnitudeNumber(Vector3 a, Vector3 b) => new(
        Real<float>.MaxMagnitudeNumber(a.X, b.X),
        Real<float>.MaxMagnitudeNumber(a.Y, b.Y),
        Real<float>.MaxMagnitudeNumber(a.Z, b.Z));
    public static Vector3 CopySign(Vector3 a, Vector3 b) =>
        new(Real<float>.CopySign(a.X, b.X), Real<float>.CopySign(a.Y, b.Y), Real<float>.CopySign(a.Z, b.Z));
    public static Vector3 Hypot(Vector3 a, Vector3 b) =>
        new(Real<float>.Hypot(a.X, b.X), Real<float>.Hypot(a.Y, b.Y), Real<float>.Hypot(a.Z, b.Z));
    public static Vector3 MinNative(Vector3 a, Vector3 b) =>
        new(Number<float>.MinNative(a.X, b.X), Number<float>.MinNative(a.Y, b.Y), Number<float>.MinNative(a.Z, b.Z));
    public static Vector3 MaxNative(Vector3 a, Vector3 b) =>
        new(Number<float>.MaxNative(a.X, b.X), Number<float>.MaxNative(a.Y, b.Y), Number<float>.MaxNative(a.Z, b.Z));
    public static Vector3 FusedMultiplyAdd(Vector3 a, Vector3 b, Vector3 c) =>
        new(Llvm.Fma(a.X, b.X, c.X), Llvm.Fma(a.Y, b.Y, c.Y), Llvm.Fma(a.Z, b.Z, c.Z));

    public static Vector3 MultiplyAddEstimate(Vector3 a, Vector3 b, Vector3 c) => FusedMultiplyAdd(a, b, c);
    public static (Vector3, Vector3) SinCos(Vector3 a) => (Sin(a), Cos(a));
    public static Vector3 Clamp(Vector3 a, Vector3 min, Vector3 max) => Min(Max(a, min), max);
    public static Vector3 ClampNative(Vector3 a, Vector3 min, Vector3 max) => MinNative(MaxNative(a, min), max);
    public static Vector3 Lerp(Vector3 a, Vector3 b, Vector3 amount) => FusedMultiplyAdd(a, One - amount, b * amount);
    public static Vector3 Lerp(Vector3 a, Vector3 b, float amount) => Lerp(a, b, new Vector3(amount));
    public static float Sum(Vector3 a) => a.X + a.Y + a.Z;
    public static float Dot(Vector3 a, Vector3 b) => Sum(a * b);
    public static float Distance(Vector3 a, Vector3 b) => (a - b).Length();
    public static float DistanceSquared(Vector3 a, Vector3 b) => (a - b).LengthSquared();
    public static Vector3 Normalize(Vector3 a) => a / a.Length();
    public static Vector3 Reflect(Vector3 a, Vector3 normal) => FusedMultiplyAdd(new(-2 * Dot(a, normal)), normal, a);
    public static Vector3 Transform(Vector3 a, Matrix4x4 m) => Vector4.Transform(a, m).AsVector3();
    public static Vector3 Transform(Vector3 a, Quaternion q) => Vector4.Transform(a, q).AsVector3();
    public static Vector3 TransformNormal(Vector3 a, Matrix4x4 m) => m.Combine(a).AsVector3();

    public static Vector3 Cross(Vector3 a, Vector3 b) =>
        new(a.Y * b.Z - a.Z * b.Y, a.Z * b.X - a.X * b.Z, a.X * b.Y - a.Y * b.X);

    public readonly float LengthSquared() => Dot(this, this);
    public readonly float Length() => MathF.Sqrt(LengthSquared());
    public readonly void CopyTo(float[] array) => CopyTo(array, 0);

    public readonly void CopyTo(float[] array, int index)
    {
        array[index] = X;
        array[index + 1] = Y;
        array[index + 2] = Z;
    }

    public readonly bool Equals(Vector3 other) =>
        Number<float>.AreEqual(X, other.X)
        & Number<float>.AreEqual(Y, other.Y)
        & Number<float>.AreEqual(Z, other.Z);
}
