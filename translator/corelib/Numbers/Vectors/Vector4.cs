using Cilica.Corelib;
using Cilica.Intrinsics;

namespace System.Numerics;

public struct Vector4(float x, float y, float z, float w)
{
    public float X = x;
    public float Y = y;
    public float Z = z;
    public float W = w;

    public Vector4(float value) : this(value, value, value, value) { }
    public Vector4(Vector2 v, float z, float w) : this(v.X, v.Y, z, w) { }
    public Vector4(Vector3 v, float w) : this(v.X, v.Y, v.Z, w) { }
    public Vector4(ReadOnlySpan<float> values) : this(values[0], values[1], values[2], values[3]) { }

    public static Vector4 Create(float value) => new(value);
    public static Vector4 Create(Vector2 v, float z, float w) => new(v, z, w);
    public static Vector4 Create(Vector3 v, float w) => new(v, w);
    public static Vector4 Create(ReadOnlySpan<float> values) => new(values);
    public static Vector4 Create(float x, float y, float z, float w) => new(x, y, z, w);

    public static Vector4 Zero => default;
    public static Vector4 One => new(1);
    public static Vector4 UnitX => new(1, 0, 0, 0);
    public static Vector4 UnitY => new(0, 1, 0, 0);
    public static Vector4 UnitZ => new(0, 0, 1, 0);
    public static Vector4 UnitW => new(0, 0, 0, 1);
    public static Vector4 E => new(Real<float>.E);
    public static Vector4 Pi => new(Real<float>.Pi);
    public static Vector4 Tau => new(Real<float>.Tau);
    public static Vector4 Epsilon => new(Real<float>.Epsilon);
    public static Vector4 NaN => new(Real<float>.NaN);
    public static Vector4 PositiveInfinity => new(Real<float>.PositiveInfinity);
    public static Vector4 NegativeInfinity => new(Real<float>.NegativeInfinity);
    public static Vector4 NegativeZero => new(Real<float>.NegativeZero);

    public float this[int index]
    {
        readonly get => Lanes.Check(index, 4) switch { 0 => X, 1 => Y, 2 => Z, _ => W };
        set
        {
            Lanes.Check(index, 4);
            this = new(
                index == 0 ? value : X, index == 1 ? value : Y, index == 2 ? value : Z, index == 3 ? value : W);
        }
    }

    public static Vector4 operator +(Vector4 a, Vector4 b) => new(a.X + b.X, a.Y + b.Y, a.Z + b.Z, a.W + b.W);
    public static Vector4 operator -(Vector4 a, Vector4 b) => new(a.X - b.X, a.Y - b.Y, a.Z - b.Z, a.W - b.W);
    public static Vector4 operator *(Vector4 a, Vector4 b) => new(a.X * b.X, a.Y * b.Y, a.Z * b.Z, a.W * b.W);
    public static Vector4 operator /(Vector4 a, Vector4 b) => new(a.X / b.X, a.Y / b.Y, a.Z / b.Z, a.W / b.W);
    public static Vector4 operator -(Vector4 a) => new(-a.X, -a.Y, -a.Z, -a.W);
    public static Vector4 operator +(Vector4 a) => a;
    public static Vector4 operator *(Vector4 a, float b) => a * new Vector4(b);
    public static Vector4 operator *(float a, Vector4 b) => b * a;
    public static Vector4 operator /(Vector4 a, float b) => a / new Vector4(b);
    public static bool operator ==(Vector4 a, Vector4 b) => a.X == b.X & a.Y == b.Y & a.Z == b.Z & a.W == b.W;
    public static bool operator !=(Vector4 a, Vector4 b) => !(a == b);

    public static Vector4 Add(Vector4 a, Vector4 b) => a + b;
    public static Vector4 Subtract(Vector4 a, Vector4 b) => a - b;
    public static Vector4 Multiply(Vector4 a, Vector4 b) => a * b;
    public static Vector4 Divide(Vector4 a, Vector4 b) => a / b;
    public static Vector4 Multiply(Vector4 a, float b) => a * b;
    public static Vector4 Multiply(float a, Vector4 b) => a * b;
    public static Vector4 Divide(Vector4 a, float b) => a / b;
    public static Vector4 Negate(Vector4 a) => -a;

    public static Vector4 Abs(Vector4 a) => new(MathF.Abs(a.X), MathF.Abs(a.Y), MathF.Abs(a.Z), MathF.Abs(a.W));
    public static Vector4 SquareRoot(Vector4 a) =>
        new(MathF.Sqrt(a.X), MathF.Sqrt(a.Y), MathF.Sqrt(a.Z), MathF.Sqrt(a.W));
    public static Vector4 Round(Vector4 a) =>
        new(MathF.Round(a.X), MathF.Round(a.Y), MathF.Round(a.Z), MathF.Round(a.W));
    public static Vector4 Truncate(Vector4 a) =>
        new(MathF.Truncate(a.X), MathF.Truncate(a.Y), MathF.Truncate(a.Z), MathF.Truncate(a.W));
    public static Vector4 Sin(Vector4 a) => new(MathF.Sin(a.X), MathF.Sin(a.Y), MathF.Sin(a.Z), MathF.Sin(a.W));
    public static Vector4 Cos(Vector4 a) => new(MathF.Cos(a.X), MathF.Cos(a.Y), MathF.Cos(a.Z), MathF.Cos(a.W));
    public static Vector4 Exp(Vector4 a) => new(MathF.Exp(a.X), MathF.Exp(a.Y), MathF.Exp(a.Z), MathF.Exp(a.W));
    public static Vector4 Log(Vector4 a) => new(MathF.Log(a.X), MathF.Log(a.Y), MathF.Log(a.Z), MathF.Log(a.W));
    public static Vector4 Log2(Vector4 a) => new(MathF.Log2(a.X), MathF.Log2(a.Y), MathF.Log2(a.Z), MathF.Log2(a.W));
    public static Vector4 Round(Vector4 a, MidpointRounding mode) =>
        new(MathF.Round(a.X, mode), MathF.Round(a.Y, mode), MathF.Round(a.Z, mode), MathF.Round(a.W, mode));
    public static Vector4 DegreesToRadians(Vector4 a) => new(
        Real<float>.DegreesToRadians(a.X),
        Real<float>.DegreesToRadians(a.Y),
        Real<float>.DegreesToRadians(a.Z),
        Real<float>.DegreesToRadians(a.W));
    public static Vector4 RadiansToDegrees(Vector4 a) => new(
        Real<float>.RadiansToDegrees(a.X),
        Real<float>.RadiansToDegrees(a.Y),
        Real<float>.RadiansToDegrees(a.Z),
        Real<float>.RadiansToDegrees(a.W));
    public static Vector4 Min(Vector4 a, Vector4 b) => new(
        Real<float>.Min(a.X, b.X),
        Real<float>.Min(a.Y, b.Y),
        Real<float>.Min(a.Z, b.Z),
        Real<float>.Min(a.W, b.W));
    public static Vector4 Max(Vector4 a, Vector4 b) => new(
        Real<float>.Max(a.X, b.X),
        Real<float>.Max(a.Y, b.Y),
        Real<float>.Max(a.Z, b.Z),
        Real<float>.Max(a.W, b.W));
    public static Vector4 MinNumber(Vector4 a, Vector4 b) => new(
        Real<float>.MinNumber(a.X, b.X),
        Real<float>.MinNumber(a.Y, b.Y),
        Real<float>.MinNumber(a.Z, b.Z),
        Real<float>.MinNumber(a.W, b.W));
    public static Vector4 MaxNumber(Vector4 a, Vector4 b) => new(
        Real<float>.MaxNumber(a.X, b.X),
        Real<float>.MaxNumber(a.Y, b.Y),
        Real<float>.MaxNumber(a.Z, b.Z),
        Real<float>.MaxNumber(a.W, b.W));
    public static Vector4 MinMagnitude(Vector4 a, Vector4 b) => new(
        Real<float>.MinMagnitude(a.X, b.X),
        Real<float>.MinMagnitude(a.Y, b.Y),
        Real<float>.MinMagnitude(a.Z, b.Z),
        Real<float>.MinMagnitude(a.W, b.W));
    public static Vector4 MaxMagnitude(Vector4 a, Vector4 b) => new(
        Real<float>.MaxMagnitude(a.X, b.X),
        Real<float>.MaxMagnitude(a.Y, b.Y),
        Real<float>.MaxMagnitude(a.Z, b.Z),
        Real<float>.MaxMagnitude(a.W, b.W));
    public static Vector4 MinMagnitudeNumber(Vector4 a, Vector4 b) => new(
        Real<float>.MinMagnitudeNumber(a.X, b.X),
        Real<float>.MinMagnitudeNumber(a.Y, b.Y),
        Real<float>.MinMagnitudeNumber(a.Z, b.Z),
        Real<float>.MinMagnitudeNumber(a.W, b.W));
    public static Vector4 MaxMagnitudeNumber(Vector4 a, Vector4 b) => new(
        Real<float>.MaxMagnitudeNumber(a.X, b.X),
        Real<float>.MaxMagnitudeNumber(a.Y, b.Y),
        Real<float>.MaxMagnitudeNumber(a.Z, b.Z),
        Real<float>.MaxMagnitudeNumber(a.W, b.W));
    public static Vector4 CopySign(Vector4 a, Vector4 b) => new(
        Real<float>.CopySign(a.X, b.X),
        Real<float>.CopySign(a.Y, b.Y),
        Real<float>.CopySign(a.Z, b.Z),
        Real<float>.CopySign(a.W, b.W));
    public static Vector4 Hypot(Vector4 a, Vector4 b) => new(
        Real<float>.Hypot(a.X, b.X),
        Real<float>.Hypot(a.Y, b.Y),
        Real<float>.Hypot(a.Z, b.Z),
        Real<float>.Hypot(a.W, b.W));
    public static Vector4 MinNative(Vector4 a, Vector4 b) => new(
        Number<float>.MinNative(a.X, b.X),
        Number<float>.MinNative(a.Y, b.Y),
        Number<float>.MinNative(a.Z, b.Z),
        Number<float>.MinNative(a.W, b.W));
    public static Vector4 MaxNative(Vector4 a, Vector4 b) => new(
        Number<float>.MaxNative(a.X, b.X),
        Number<float>.MaxNative(a.Y, b.Y),
        Number<float>.MaxNative(a.Z, b.Z),
        Number<float>.MaxNative(a.W, b.W));
    public static Vector4 FusedMultiplyAdd(Vector4 a, Vector4 b, Vector4 c) =>
        new(Llvm.Fma(a.X, b.X, c.X), Llvm.Fma(a.Y, b.Y, c.Y), Llvm.Fma(a.Z, b.Z, c.Z), Llvm.Fma(a.W, b.W, c.W));

    public static Vector4 MultiplyAddEstimate(Vector4 a, Vector4 b, Vector4 c) => FusedMultiplyAdd(a, b, c);
    public static (Vector4, Vector4) SinCos(Vector4 a) => (Sin(a), Cos(a));
    public static Vector4 Clamp(Vector4 a, Vector4 min, Vector4 max) => Min(Max(a, min), max);
    public static Vector4 ClampNative(Vector4 a, Vector4 min, Vector4 max) => MinNative(MaxNative(a, min), max);
    public static Vector4 Lerp(Vector4 a, Vector4 b, Vector4 amount) => FusedMultiplyAdd(a, One - amount, b * amount);
    public static Vector4 Lerp(Vector4 a, Vector4 b, float amount) => Lerp(a, b, new Vector4(amount));
    public static float Sum(Vector4 a) => a.X + a.Y + (a.Z + a.W);
    public static float Dot(Vector4 a, Vector4 b) => Sum(a * b);
    public static float Distance(Vector4 a, Vector4 b) => (a - b).Length();
    public static float DistanceSquared(Vector4 a, Vector4 b) => (a - b).LengthSquared();
    public static Vector4 Normalize(Vector4 a) => a / a.Length();
    public static Vector4 Transform(Vector2 a, Matrix4x4 m) => m.Combine(a) + m.W;
    public static Vector4 Transform(Vector3 a, Matrix4x4 m) => m.Combine(a) + m.W;
    public static Vector4 Transform(Vector4 a, Matrix4x4 m) => m.Combine(a);
    public static Vector4 Transform(Vector2 a, Quaternion q) => Transform(new Vector4(a, 0, 1), q);
    public static Vector4 Transform(Vector3 a, Quaternion q) => Transform(new Vector4(a, 1), q);

    public static Vector4 Transform(Vector4 a, Quaternion q) =>
        (q * (a.AsQuaternion() * Quaternion.Conjugate(q))).AsVector4();

    public readonly float LengthSquared() => Dot(this, this);
    public readonly float Length() => MathF.Sqrt(LengthSquared());
    public readonly void CopyTo(float[] array) => CopyTo(array, 0);

    public readonly void CopyTo(float[] array, int index)
    {
        array[index] = X;
        array[index + 1] = Y;
        array[index + 2] = Z;
        array[index + 3] = W;
    }

    public readonly bool Equals(Vector4 other) =>
        Number<float>.AreEqual(X, other.X)
        & Number<float>.AreEqual(Y, other.Y)
        & Number<float>.AreEqual(Z, other.Z)
        & Number<float>.AreEqual(W, other.W);
}
