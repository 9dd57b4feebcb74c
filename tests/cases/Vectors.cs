// The members of System.Numerics that are exact.
using System.Numerics;
using Cudafy;

// Hunts steps taken in another order than in .NET.
public static class ComplexArithmetic
{
    [Cudafy]
    public static void Run(GThread t, long[] ints, double[] reals, long[] result)
    {
        int i = t.blockIdx.x * t.blockDim.x + t.threadIdx.x;
        if (i < result.Length)
            result[i] = Eval(ints, reals, i);
    }

    public static long Eval(long[] ints, double[] reals, int i)
    {
        Tally h = default;
        double x = reals[i + 2];
        Complex a = new(reals[i], reals[i + 1]), b = new(x, reals[i + 3]);
        h = h.Add(a + b).Add(a - b).Add(a * b).Add(a / b).Add(a + x).Add(x - a).Add(a * x).Add(a / x).Add(x / a);
        h = h.Add(-a).Add(Complex.Reciprocal(a)).Add(a == b).Add(a.Equals(b)).Add(Complex.IsNaN(a));
        h = h.Add(a * Complex.ImaginaryOne);
        return h.Hash;
    }
}

// Hunts lanes that are mixed up, or summed in another order than in .NET.
public static class VectorArithmetic
{
    [Cudafy]
    public static void Run(GThread t, long[] ints, double[] reals, long[] result)
    {
        int i = t.blockIdx.x * t.blockDim.x + t.threadIdx.x;
        if (i < result.Length)
            result[i] = Eval(ints, reals, i);
    }

    public static long Eval(long[] ints, double[] reals, int i)
    {
        Tally h = default;
        float f = (float)reals[i + 8];
        Vector4 a = At(reals, i), b = At(reals, i + 4);
        Vector3 c = a.AsVector3(), d = b.AsVector3();
        Vector2 u = a.AsVector2(), v = b.AsVector2();
        Quaternion p = a.AsQuaternion(), q = b.AsQuaternion();
        var m = Matrix4x4.Create(a, b, At(reals, i + 8), At(reals, i + 12));
        h = h.Add(a * b - a / f).Add(-a).Add(a.Length()).Add(a == b).Add(a.Equals(b)).Add(a[i & 1]);
        h = h.Add(Vector4.Dot(a, b)).Add(Vector4.Distance(a, b)).Add(Vector4.Min(a, b)).Add(Vector4.Max(a, b));
        h = h.Add(Vector4.MaxNumber(a, b)).Add(Vector4.Normalize(a)).Add(Vector4.Abs(a)).Add(Vector4.SquareRoot(a));
        h = h.Add(Vector4.Round(a)).Add(Vector4.Clamp(a, b, Vector4.One)).Add(Vector4.Transform(a, q));
        h = h.Add(c * d - c / f).Add(-c).Add(c.Length()).Add(c == d).Add(c.Equals(d)).Add(c[i & 1]);
        h = h.Add(Vector3.Dot(c, d)).Add(Vector3.Distance(c, d)).Add(Vector3.Min(c, d)).Add(Vector3.Max(c, d));
        h = h.Add(Vector3.MaxNumber(c, d)).Add(Vector3.Normalize(c)).Add(Vector3.Abs(c)).Add(Vector3.SquareRoot(c));
        h = h.Add(Vector3.Round(c)).Add(Vector3.Clamp(c, d, Vector3.One)).Add(Vector3.Transform(c, q));
        h = h.Add(u * v - u / f).Add(-u).Add(u.Length()).Add(u == v).Add(u.Equals(v)).Add(u[i & 1]);
        h = h.Add(Vector2.Dot(u, v)).Add(Vector2.Distance(u, v)).Add(Vector2.Min(u, v)).Add(Vector2.Max(u, v));
        h = h.Add(Vector2.MaxNumber(u, v)).Add(Vector2.Normalize(u)).Add(Vector2.Abs(u)).Add(Vector2.SquareRoot(u));
        h = h.Add(Vector2.Round(u)).Add(Vector2.Clamp(u, v, Vector2.One)).Add(Vector2.Transform(u, q));
        h = h.Add(Vector4.DegreesToRadians(a)).Add(Vector3.RadiansToDegrees(c)).Add(Vector3.Sum(c)).Add(Vector2.Sum(u));
        h = h.Add(Vector3.Cross(c, d)).Add(Vector2.Cross(u, v)).Add(p * q).Add(p / q).Add(-p);
        h = h.Add(Quaternion.Inverse(p)).Add(Quaternion.Normalize(p)).Add(Quaternion.Concatenate(p, q));
        h = h.Add(Quaternion.CreateFromRotationMatrix(m)).Add(Matrix4x4.CreateFromQuaternion(q));
        h = h.Add(Matrix4x4.Transpose(m) - m * f).Add(m[i & 3, i >> 2 & 3]);
        h = h.Add(Matrix4x4.CreateTranslation(c) + Matrix4x4.CreateScale(d)).Add(m.GetDeterminant());
        return h.Hash;
    }

    static Vector4 At(double[] x, int i) => new((float)x[i], (float)x[i + 1], (float)x[i + 2], (float)x[i + 3]);
}

// Hunts products fused otherwise than .NET fuses them on a processor that can.
public static class FusedVectorMembers
{
    [Cudafy]
    public static void Run(GThread t, long[] ints, double[] reals, long[] result)
    {
        int i = t.blockIdx.x * t.blockDim.x + t.threadIdx.x;
        if (i < result.Length)
            result[i] = Eval(ints, reals, i);
    }

    public static long Eval(long[] ints, double[] reals, int i)
    {
        Tally h = default;
        float f = (float)reals[i + 8];
        Vector4 a = At(reals, i), b = At(reals, i + 4);
        Vector3 c = a.AsVector3(), d = b.AsVector3();
        var m = Matrix4x4.Create(a, b, At(reals, i + 8), At(reals, i + 12));
        h = h.Add(float.Lerp(a.X, a.Y, f)).Add(Vector4.Lerp(a, b, f)).Add(Vector3.Reflect(c, d));
        h = h.Add(Vector4.Transform(b, m)).Add(Vector3.Transform(d, m)).Add(Vector3.TransformNormal(d, m));
        h = h.Add(Vector2.Transform(b.AsVector2(), m)).Add(m * Matrix4x4.Transpose(m));
        h = h.Add(Quaternion.Lerp(a.AsQuaternion(), b.AsQuaternion(), f));
        return h.Hash;
    }

    static Vector4 At(double[] x, int i) => new((float)x[i], (float)x[i + 1], (float)x[i + 2], (float)x[i + 3]);
}
