namespace System.Numerics;

public struct Quaternion(float x, float y, float z, float w)
{
    public float X = x;
    public float Y = y;
    public float Z = z;
    public float W = w;

    public Quaternion(Vector3 vector, float scalar) : this(vector.X, vector.Y, vector.Z, scalar) { }

    public static Quaternion Zero => default;
    public static Quaternion Identity => new(0, 0, 0, 1);
    public readonly bool IsIdentity => this == Identity;

    public float this[int index]
    {
        readonly get => this.AsVector4()[index];
        set
        {
            Vector4 parts = this.AsVector4();
            parts[index] = value;
            this = parts.AsQuaternion();
        }
    }

    public static Quaternion operator +(Quaternion a, Quaternion b) => (a.AsVector4() + b.AsVector4()).AsQuaternion();
    public static Quaternion operator -(Quaternion a, Quaternion b) => (a.AsVector4() - b.AsVector4()).AsQuaternion();
    public static Quaternion operator -(Quaternion a) => (-a.AsVector4()).AsQuaternion();
    public static Quaternion operator *(Quaternion a, float b) => (a.AsVector4() * b).AsQuaternion();
    public static Quaternion operator /(Quaternion a, Quaternion b) => a * Inverse(b);
    public static bool operator ==(Quaternion a, Quaternion b) => a.AsVector4() == b.AsVector4();
    public static bool operator !=(Quaternion a, Quaternion b) => !(a == b);

    public static Quaternion operator *(Quaternion a, Quaternion b) => new(
        a.W * b.X + a.X * b.W + a.Y * b.Z - a.Z * b.Y,
        a.W * b.Y - a.X * b.Z + a.Y * b.W + a.Z * b.X,
        a.W * b.Z + a.X * b.Y - a.Y * b.X + a.Z * b.W,
        a.W * b.W - a.X * b.X - a.Y * b.Y - a.Z * b.Z);

    public static Quaternion Create(float x, float y, float z, float w) => new(x, y, z, w);
    public static Quaternion Create(Vector3 vector, float scalar) => new(vector, scalar);
    public static Quaternion Add(Quaternion a, Quaternion b) => a + b;
    public static Quaternion Subtract(Quaternion a, Quaternion b) => a - b;
    public static Quaternion Multiply(Quaternion a, Quaternion b) => a * b;
    public static Quaternion Multiply(Quaternion a, float b) => a * b;
    public static Quaternion Divide(Quaternion a, Quaternion b) => a / b;
    public static Quaternion Negate(Quaternion a) => -a;
    public static Quaternion Concatenate(Quaternion first, Quaternion second) => second * first;
    public static Quaternion Conjugate(Quaternion a) => new(-a.X, -a.Y, -a.Z, a.W);
    public static Quaternion Normalize(Quaternion a) => Vector4.Normalize(a.AsVector4()).AsQuaternion();
    public static float Dot(Quaternion a, Quaternion b) => Vector4.Dot(a.AsVector4(), b.AsVector4());

    public static Quaternion Inverse(Quaternion a)
    {
        float square = a.LengthSquared();
        return square <= 1.1920929E-7f ? Zero : (Conjugate(a).AsVector4() / square).AsQuaternion();
    }

    public static Quaternion Lerp(Quaternion a, Quaternion b, float amount) =>
        Normalize(Vector4.Lerp(a.AsVector4(), (Dot(a, b) >= 0 ? b : -b).AsVector4(), amount).AsQuaternion());

    public static Quaternion Slerp(Quaternion a, Quaternion b, float amount)
    {
        float dot = Dot(a, b), cosine = MathF.Abs(dot), first = 1 - amount, second = amount;
        if (!(cosine > 1 - 1e-6f))
        {
            float angle = MathF.Acos(cosine), scale = 1 / MathF.Sin(angle);
            first = MathF.Sin(first * angle) * scale;
            second = MathF.Sin(second * angle) * scale;
        }
        return a * first + b * (dot < 0 ? -second : second);
    }

    public static Quaternion CreateFromAxisAngle(Vector3 axis, float angle) =>
        new(axis * MathF.Sin(angle * 0.5f), MathF.Cos(angle * 0.5f));

    public static Quaternion CreateFromYawPitchRoll(float yaw, float pitch, float roll) =>
        CreateFromAxisAngle(Vector3.UnitY, yaw) * CreateFromAxisAngle(Vector3.UnitX, pitch)
        * CreateFromAxisAngle(Vector3.UnitZ, roll);

    public static Quaternion CreateFromRotationMatrix(Matrix4x4 m)
    {
        // The largest part comes from the diagonal, and divides the others.
        float trace = m.M11 + m.M22 + m.M33;
        float x = m.M23 - m.M32, y = m.M31 - m.M13, z = m.M12 - m.M21;
        float xy = m.M12 + m.M21, xz = m.M13 + m.M31, yz = m.M23 + m.M32;
        if (trace > 0)
            return Scaled(new(x, y, z, 0), 3, trace + 1);
        if (m.M11 >= m.M22 && m.M11 >= m.M33)
            return Scaled(new(0, xy, xz, x), 0, 1 + m.M11 - m.M22 - m.M33);
        return m.M22 > m.M33
            ? Scaled(new(xy, 0, yz, y), 1, 1 + m.M22 - m.M11 - m.M33)
            : Scaled(new(xz, yz, 0, z), 2, 1 + m.M33 - m.M11 - m.M22);

        static Quaternion Scaled(Quaternion others, int largest, float square)
        {
            float root = MathF.Sqrt(square);
            Quaternion result = others * (0.5f / root);
            result[largest] = 0.5f * root;
            return result;
        }
    }

    public readonly float LengthSquared() => Dot(this, this);
    public readonly float Length() => MathF.Sqrt(LengthSquared());
    public readonly bool Equals(Quaternion other) => this.AsVector4().Equals(other.AsVector4());
}
