using System;
using System.Numerics;
using Cudafy;

// Hunts lost carries and signs.
public static class WideIntegers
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
        int count = (int)ints[i + 4];
        UInt128 a = new((ulong)ints[i], (ulong)ints[i + 1]), b = new UInt128((ulong)ints[i + 2], (ulong)ints[i + 3]) >> i | 2;
        Int128 c = (Int128)a, d = (Int128)b | 4;
        ReadOnlySpan<UInt128> values = stackalloc UInt128[]
        {
            a + b, a - b, a * b, a / b, a % b, -a, a << count, a >> count, UInt128.RotateLeft(a, count),
            UInt128.LeadingZeroCount(b), UInt128.TrailingZeroCount(a), UInt128.Max(a, b), (UInt128)ints[i],
            checked((a >> 64) * (b >> 65) + 1), (UInt128)(c >> count), (UInt128)(c >>> count), (UInt128)(c / (d & ~1)),
            (UInt128)(c % (d & ~1)), (UInt128)checked((c >> 64) * (d >> 65) - ints[i]), (UInt128)Int128.Abs(c >> 1),
            (UInt128)Math.BigMul(ints[i], ints[i + 1]), Math.BigMul((ulong)ints[i], (ulong)ints[i + 1]),
        };
        Tally h = default;
        foreach (UInt128 value in values)
            h = h.Add((ulong)value).Add((ulong)(value >> 64));
        h = h.Add(a < b).Add(c <= d).Add(c.CompareTo(d)).Add(checked((int)(c >> 100)));
        return h.Add((double)a).Add((double)b).Add((double)c).Add((float)d).Hash;
    }
}

// Hunts a wrong sign for a hand, and axes that are ranked or rebuilt otherwise than in .NET.
public static class Projections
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
        float Small(int k) => ints[i + k] % 23 / 7f;
        float l = Small(0), r = Small(1), b = Small(2), t = Small(3), near = 4 + Small(4);
        float far = i % 9 == 0 ? float.PositiveInfinity : 12 + Small(5);
        Tally h = default;
        h = h.Add(Matrix4x4.CreateOrthographic(l, b, near, far)).Add(Matrix4x4.CreatePerspective(l, b, near, far));
        h = h.Add(Matrix4x4.CreateOrthographicLeftHanded(l, b, near, far));
        h = h.Add(Matrix4x4.CreatePerspectiveLeftHanded(l, b, near, far));
        h = h.Add(Matrix4x4.CreateOrthographicOffCenter(l, r, b, t, near, far));
        h = h.Add(Matrix4x4.CreateOrthographicOffCenterLeftHanded(l, r, b, t, near, far));
        h = h.Add(Matrix4x4.CreatePerspectiveOffCenter(l, r, b, t, near, far));
        h = h.Add(Matrix4x4.CreatePerspectiveOffCenterLeftHanded(l, r, b, t, near, far));

        var turn = Matrix4x4.CreateFromQuaternion(Quaternion.Normalize(new(l, r, b, near)));
        var m = Matrix4x4.Create(turn.X * (int)Small(6), turn.Y * (int)Small(7), turn.Z * (int)Small(8), new(l, r, b, 1));
        m.M21 += i % 7 == 0 ? t : 0;
        h = h.Add(Matrix4x4.Decompose(m, out Vector3 scale, out Quaternion rotation, out Vector3 translation));
        return h.Add(scale).Add(rotation).Add(translation).Hash;
    }
}
