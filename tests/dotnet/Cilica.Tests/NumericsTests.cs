using System.Numerics;

namespace Cilica.Tests;

/// <summary>The members of System.Numerics that are not exact, against the bound in docs/maths.md.</summary>
public sealed class NumericsTests
{
    private const int BoundInUlp = 16;

    private static readonly Complex[] Points =
    [
        new(0.3, -0.7), new(-1.9, 0.4), new(1.1, 1.8), new(-0.2, -1.5), new(2, 0), new(-2, 0), new(0.1, 0.2),
        new(0.9, 1e-9), new(2, -0.0), new(-2, -0.0),
    ];

    [Theory, EveryDevice]
    public void ComplexFunctionsAreWithinTheBound(Device device)
    {
        Complex[,] expected = new Complex[Points.Length, 16], actual = new Complex[Points.Length, 16];
        for (int i = 0; i < Points.Length; i++)
            Functions(i, Points, expected);
        device.Launch(1, Points.Length, Kernel.From(AllFunctions), Points, actual);

        Assert.All(expected.Cast<Complex>().Zip(actual.Cast<Complex>()), pair => Assert.InRange(
            (pair.First - pair.Second).Magnitude, 0, Math.ScaleB(BoundInUlp, Math.ILogB(pair.First.Magnitude) - 52)));
    }

    [Theory, EveryDevice]
    public void RotationsAndInversesAreWithinTheBound(Device device)
    {
        Matrix4x4[,] expected = new Matrix4x4[Points.Length, 9], actual = new Matrix4x4[Points.Length, 9];
        for (int i = 0; i < Points.Length; i++)
            Matrices(i, Points, expected);
        device.Launch(1, Points.Length, Kernel.From(AllMatrices), Points, actual);

        Assert.All(expected.Cast<Matrix4x4>().Zip(actual.Cast<Matrix4x4>()), pair => Assert.InRange(
            Largest(pair.First - pair.Second), 0, MathF.ScaleB(BoundInUlp, MathF.ILogB(Largest(pair.First)) - 23)));

        static float Largest(Matrix4x4 m) => Enumerable.Range(0, 16).Select(i => Math.Abs(m[i / 4, i % 4]))
            .Aggregate(Math.Max);
    }

    [Theory, EveryDevice]
    public void StructsThatHoldWideIntegersHaveTheLayoutOfDotNet(Device device)
    {
        (byte A, Int128 B, long C)[] tuples = [(1, -2, 3), (4, Int128.MaxValue, 6)];
        KeyValuePair<int, UInt128?>[] pairs = [new(7, null), new(8, 9)];
        var sums = new Int128[2];
        Int128 Sum(int i) => tuples[i].A + tuples[i].B / 2 + tuples[i].C + pairs[i].Key + (Int128)(pairs[i].Value ?? 0);
        device.For(2, i => sums[i] = Sum(i));
        Assert.Equal([Sum(0), Sum(1)], sums);
    }

    private static void AllFunctions(Cudafy.GThread t, Complex[] points, Complex[,] results) =>
        Functions(t.threadIdx.x, points, results);

    private static void AllMatrices(Cudafy.GThread t, Complex[] points, Matrix4x4[,] results) =>
        Matrices(t.threadIdx.x, points, results);

    private static void Functions(int row, Complex[] points, Complex[,] results)
    {
        Complex z = points[row];
        ReadOnlySpan<Complex> values =
        [
            new(z.Magnitude, z.Phase), Complex.Sqrt(z), Complex.Exp(z), Complex.Log(z), Complex.Log10(z),
            Complex.Log(z, 3), Complex.Pow(z, points[0]), Complex.Sin(z), Complex.Cos(z), Complex.Tan(z),
            Complex.Sinh(z), Complex.Cosh(z), Complex.Tanh(z), Complex.Atan(z), Complex.Asin(z), Complex.Acos(z),
        ];
        for (int i = 0; i < values.Length; i++)
            results[row, i] = values[i];
    }

    private static void Matrices(int row, Complex[] points, Matrix4x4[,] results)
    {
        float x = (float)points[row].Real, y = (float)points[row].Imaginary;
        Vector3 axis = Vector3.Normalize(new(x, y, 1));
        results[row, 0] = Matrix4x4.CreateRotationX(x);
        results[row, 1] = Matrix4x4.CreateRotationY(x);
        results[row, 2] = Matrix4x4.CreateRotationZ(x);
        results[row, 3] = Matrix4x4.CreateFromAxisAngle(axis, y);
        results[row, 4] = Matrix4x4.CreateFromYawPitchRoll(x, y, 0.6f);
        results[row, 5] = Matrix4x4.CreateFromQuaternion(Quaternion.Slerp(
            Quaternion.CreateFromAxisAngle(axis, 3 * x), Quaternion.CreateFromYawPitchRoll(y, 1, x), 0.3f));
        Matrix4x4.Invert(new(5, x, y, 1, -y, 6, 0.5f, x, 1, -x, -7, y, x, 0.25f, -1, 4), out results[row, 6]);
        results[row, 7] = Matrix4x4.CreatePerspectiveFieldOfView(1 + y / 2, x, 0.5f, 20);
        results[row, 8] = Matrix4x4.CreatePerspectiveFieldOfViewLeftHanded(1 + y / 2, x, 0.5f, 20);
    }
}
