namespace System.Numerics;

public partial struct Matrix4x4(
    float m11, float m12, float m13, float m14, float m21, float m22, float m23, float m24,
    float m31, float m32, float m33, float m34, float m41, float m42, float m43, float m44)
{
    public float M11 = m11, M12 = m12, M13 = m13, M14 = m14;
    public float M21 = m21, M22 = m22, M23 = m23, M24 = m24;
    public float M31 = m31, M32 = m32, M33 = m33, M34 = m34;
    public float M41 = m41, M42 = m42, M43 = m43, M44 = m44;

    public static Matrix4x4 Identity => CreateScale(1);
    public readonly bool IsIdentity => this == Identity;

    public Vector4 X { readonly get => new(M11, M12, M13, M14); set => this = Create(value, Y, Z, W); }
    public Vector4 Y { readonly get => new(M21, M22, M23, M24); set => this = Create(X, value, Z, W); }
    public Vector4 Z { readonly get => new(M31, M32, M33, M34); set => this = Create(X, Y, value, W); }
    public Vector4 W { readonly get => new(M41, M42, M43, M44); set => this = Create(X, Y, Z, value); }
    public Vector3 Translation { readonly get => W.AsVector3(); set => W = new(value, M44); }

    public Vector4 this[int row]
    {
        readonly get => Lanes.Check(row, 4) switch { 0 => X, 1 => Y, 2 => Z, _ => W };
        set
        {
            Lanes.Check(row, 4);
            this = Create(row == 0 ? value : X, row == 1 ? value : Y, row == 2 ? value : Z, row == 3 ? value : W);
        }
    }

    public float this[int row, int column]
    {
        readonly get => this[row][column];
        set
        {
            Vector4 changed = this[row];
            changed[column] = value;
            this[row] = changed;
        }
    }

    public static Matrix4x4 operator +(Matrix4x4 a, Matrix4x4 b) => Create(a.X + b.X, a.Y + b.Y, a.Z + b.Z, a.W + b.W);
    public static Matrix4x4 operator -(Matrix4x4 a, Matrix4x4 b) => Create(a.X - b.X, a.Y - b.Y, a.Z - b.Z, a.W - b.W);
    public static Matrix4x4 operator -(Matrix4x4 a) => Create(-a.X, -a.Y, -a.Z, -a.W);
    public static Matrix4x4 operator *(Matrix4x4 a, float b) => Create(a.X * b, a.Y * b, a.Z * b, a.W * b);
    public static bool operator ==(Matrix4x4 a, Matrix4x4 b) => a.X == b.X & a.Y == b.Y & a.Z == b.Z & a.W == b.W;
    public static bool operator !=(Matrix4x4 a, Matrix4x4 b) => !(a == b);

    public static Matrix4x4 operator *(Matrix4x4 a, Matrix4x4 b) =>
        Create(b.Combine(a.X), b.Combine(a.Y), b.Combine(a.Z), b.Combine(a.W));

    public static Matrix4x4 Add(Matrix4x4 a, Matrix4x4 b) => a + b;
    public static Matrix4x4 Subtract(Matrix4x4 a, Matrix4x4 b) => a - b;
    public static Matrix4x4 Multiply(Matrix4x4 a, Matrix4x4 b) => a * b;
    public static Matrix4x4 Multiply(Matrix4x4 a, float b) => a * b;
    public static Matrix4x4 Negate(Matrix4x4 a) => -a;

    public static Matrix4x4 Lerp(Matrix4x4 a, Matrix4x4 b, float amount) => Create(
        Vector4.Lerp(a.X, b.X, amount), Vector4.Lerp(a.Y, b.Y, amount),
        Vector4.Lerp(a.Z, b.Z, amount), Vector4.Lerp(a.W, b.W, amount));

    public static Matrix4x4 Transpose(Matrix4x4 m) => new(
        m.M11, m.M21, m.M31, m.M41, m.M12, m.M22, m.M32, m.M42, m.M13, m.M23, m.M33, m.M43, m.M14, m.M24, m.M34, m.M44);

    public static Matrix4x4 Create(Vector4 x, Vector4 y, Vector4 z, Vector4 w) =>
        new(x.X, x.Y, x.Z, x.W, y.X, y.Y, y.Z, y.W, z.X, z.Y, z.Z, z.W, w.X, w.Y, w.Z, w.W);

    public static Matrix4x4 CreateTranslation(Vector3 by) => Identity with { Translation = by };
    public static Matrix4x4 CreateTranslation(float x, float y, float z) => CreateTranslation(new Vector3(x, y, z));
    public static Matrix4x4 CreateScale(float scale) => CreateScale(scale, scale, scale);
    public static Matrix4x4 CreateScale(Vector3 scale) => CreateScale(scale.X, scale.Y, scale.Z);
    public static Matrix4x4 CreateScale(float x, float y, float z) => new() { M11 = x, M22 = y, M33 = z, M44 = 1 };

    public static Matrix4x4 CreateRotationX(float angle)
    {
        float sine = MathF.Sin(angle), cosine = MathF.Cos(angle);
        return Identity with { M22 = cosine, M23 = sine, M32 = -sine, M33 = cosine };
    }

    public static Matrix4x4 CreateRotationY(float angle)
    {
        float sine = MathF.Sin(angle), cosine = MathF.Cos(angle);
        return Identity with { M11 = cosine, M13 = -sine, M31 = sine, M33 = cosine };
    }

    public static Matrix4x4 CreateRotationZ(float angle)
    {
        float sine = MathF.Sin(angle), cosine = MathF.Cos(angle);
        return Identity with { M11 = cosine, M12 = sine, M21 = -sine, M22 = cosine };
    }

    public static Matrix4x4 CreateFromAxisAngle(Vector3 axis, float angle) =>
        CreateFromQuaternion(Quaternion.CreateFromAxisAngle(axis, angle));

    public static Matrix4x4 CreateFromYawPitchRoll(float yaw, float pitch, float roll) =>
        CreateFromQuaternion(Quaternion.CreateFromYawPitchRoll(yaw, pitch, roll));

    public static Matrix4x4 CreateFromQuaternion(Quaternion q)
    {
        float xx = q.X * q.X, yy = q.Y * q.Y, zz = q.Z * q.Z;
        float xy = q.X * q.Y, xz = q.X * q.Z, yz = q.Y * q.Z, wx = q.W * q.X, wy = q.W * q.Y, wz = q.W * q.Z;
        return Create(
            new(1 - 2 * (yy + zz), 2 * (xy + wz), 2 * (xz - wy), 0),
            new(2 * (xy - wz), 1 - 2 * (zz + xx), 2 * (yz + wx), 0),
            new(2 * (xz + wy), 2 * (yz - wx), 1 - 2 * (yy + xx), 0),
            Vector4.UnitW);
    }

    public static Matrix4x4 CreateWorld(Vector3 position, Vector3 forward, Vector3 up) =>
        Axes(-forward.AsVector4(), up) with { W = new(position, 1) };

    public static Matrix4x4 CreateLookAt(Vector3 camera, Vector3 target, Vector3 up) =>
        View(camera, Axes((camera - target).AsVector4(), up));

    public static Matrix4x4 CreateLookTo(Vector3 camera, Vector3 direction, Vector3 up) =>
        View(camera, Axes(-direction.AsVector4(), up));

    public static bool Invert(Matrix4x4 m, out Matrix4x4 result)
    {
        float determinant = m.GetDeterminant();
        bool isSingular = MathF.Abs(determinant) < 1.401298E-45f;
        Matrix4x4 cofactors = Create(
            Cofactors(m.Y, m.Z, m.W), -Cofactors(m.X, m.Z, m.W), Cofactors(m.X, m.Y, m.W), -Cofactors(m.X, m.Y, m.Z));
        result = Transpose(cofactors) * (isSingular ? 0f / 0f : 1 / determinant);
        return !isSingular;
    }

    public readonly float GetDeterminant()
    {
        Vector4 terms = X * Cofactors(Y, Z, W);
        return terms.X + terms.Y + (terms.Z + terms.W);
    }

    public readonly bool Equals(Matrix4x4 other) =>
        X.Equals(other.X) & Y.Equals(other.Y) & Z.Equals(other.Z) & W.Equals(other.W);

    /// <summary>The sum of the first rows, each times its weight. Fused, as in .NET on most processors.</summary>
    internal readonly Vector4 Combine(Vector2 by) => Vector4.FusedMultiplyAdd(Y, new(by.Y), X * by.X);
    internal readonly Vector4 Combine(Vector3 by) => Vector4.FusedMultiplyAdd(Z, new(by.Z), Combine(by.AsVector2()));
    internal readonly Vector4 Combine(Vector4 by) => Vector4.FusedMultiplyAdd(W, new(by.W), Combine(by.AsVector3()));

    /// <summary>.NET works on all four elements, which decides the fourth one's sign of zero, or NaN.</summary>
    static Matrix4x4 Axes(Vector4 backward, Vector3 up)
    {
        static Vector4 Cross(Vector4 a, Vector4 b) => new(Vector3.Cross(a.AsVector3(), b.AsVector3()), a.W * b.W - a.W * b.W);
        Vector4 z = Vector4.Normalize(backward), x = Vector4.Normalize(Cross(up.AsVector4(), z));
        return Create(x, Cross(z, x), z, Vector4.UnitW);
    }

    static Matrix4x4 View(Vector3 camera, Matrix4x4 axes)
    {
        float Along(Vector4 axis) => Vector4.Dot(axis, -camera.AsVector4());
        return Transpose(axes) with { Translation = new(Along(axes.X), Along(axes.Y), Along(axes.Z)) };
    }

    /// <summary>Of the first row of a matrix whose other rows are these.</summary>
    static Vector4 Cofactors(Vector4 a, Vector4 b, Vector4 c)
    {
        float xy = b.X * c.Y - b.Y * c.X, xz = b.X * c.Z - b.Z * c.X, xw = b.X * c.W - b.W * c.X;
        float yz = b.Y * c.Z - b.Z * c.Y, yw = b.Y * c.W - b.W * c.Y, zw = b.Z * c.W - b.W * c.Z;
        return new(
            a.Y * zw - a.Z * yw + a.W * yz, -(a.X * zw - a.Z * xw + a.W * xz),
            a.X * yw - a.Y * xw + a.W * xy, -(a.X * yz - a.Y * xz + a.Z * xy));
    }
}
