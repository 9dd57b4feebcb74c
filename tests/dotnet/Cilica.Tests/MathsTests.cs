using System.Numerics;

namespace Cilica.Tests;

/// <summary>That kernels reach the right routines. tests/devicelib measures the routines themselves.</summary>
public sealed class MathsTests
{
    private const int Functions = 31;

    // Exp, Log, Sin, Cos and the two halves of SinCos come first.
    private const int FunctionsWithinTwoUlp = 6;

    private static readonly double[] Arguments =
    [
        0.3, -0.7, 1.25, 0.0, -0.0, 1, -1, 2.75, 17.5, -40.1, 1e-9, 3, 123456.789, 0.9, 1e30, -2,
        double.PositiveInfinity, 0.5, double.NegativeInfinity, double.NaN, 7.3,
    ];

    [Theory, EveryDevice(NotEmulatorBecause = "It calls .NET's routines, not the translator's.")]
    public void FloatFunctionsAreWithinTheirBounds(Device device) =>
        Check<float>(device, Kernel.From(OnFloats), Evaluate);

    [Theory, EveryDevice(NotEmulatorBecause = "It calls .NET's routines, not the translator's.")]
    public void DoubleFunctionsAreWithinTheirBounds(Device device) =>
        Check<double>(device, Kernel.From(OnDoubles), Evaluate);

    [Fact]
    public void FloatFunctionsNeedNoDoubles() =>
        Assert.DoesNotMatch(@"(?<!ANY\()\bdouble\b", Kernel.From(OnFloats).GetOpenCLSource());

    private static void Check<T>(Device device, Kernel kernel, Action<T, T, T[], int> evaluate)
        where T : unmanaged, IBinaryFloatingPointIeee754<T>
    {
        T[] x = [.. Arguments.Select(T.CreateChecked)];
        int rows = x.Length - 1;
        T[] expected = new T[rows * Functions], actual = new T[expected.Length], onCpu = new T[expected.Length];
        for (int row = 0; row < rows; row++)
            evaluate(x[row], x[row + 1], expected, row);
        device.Launch(1, rows, kernel, x, actual);
        Device.OfKind(DeviceKind.Cpu)[0].Launch(1, rows, kernel, x, onCpu);

        for (int i = 0; i < expected.Length; i++)
        {
            // One more ulp is for .NET's own error.
            T bound = T.CreateChecked(i % Functions < FunctionsWithinTwoUlp ? 3 : 5);
            T ulp = T.BitIncrement(T.Abs(expected[i])) - T.Abs(expected[i]);
            string what = $"function {i % Functions} of {x[i / Functions]}: {actual[i]}";
            Assert.True(AreSame(expected[i], actual[i]) || T.Abs(expected[i] - actual[i]) <= bound * ulp,
                $"{what}, but .NET gives {expected[i]}");
            Assert.True(AreSame(onCpu[i], actual[i]), $"{what}, but the CPU device gives {onCpu[i]}");
        }

        static bool AreSame(T a, T b) => a.Equals(b) && (T.IsNaN(a) || T.IsNegative(a) == T.IsNegative(b));
    }

    private static void OnFloats(Cudafy.GThread t, float[] x, float[] results) =>
        Evaluate(x[t.threadIdx.x], x[t.threadIdx.x + 1], results, t.threadIdx.x);

    private static void OnDoubles(Cudafy.GThread t, double[] x, double[] results) =>
        Evaluate(x[t.threadIdx.x], x[t.threadIdx.x + 1], results, t.threadIdx.x);

    private static void Evaluate(float x, float y, float[] results, int row)
    {
        ReadOnlySpan<float> values =
        [
            MathF.Exp(x), MathF.Log(x), MathF.Sin(x), MathF.Cos(x), MathF.SinCos(x).Sin, MathF.SinCos(x).Cos,
            MathF.Log2(x), MathF.Log10(x), MathF.Cbrt(x), MathF.Tan(x), MathF.Asin(x), MathF.Acos(x), MathF.Atan(x),
            MathF.Sinh(x), MathF.Cosh(x), MathF.Tanh(x), MathF.Asinh(x), MathF.Acosh(x), MathF.Atanh(x),
            MathF.Pow(x, y), MathF.Atan2(x, y), MathF.Log(x, y), float.Exp2(x), float.Exp10(x), float.AsinPi(x),
            float.AcosPi(x), float.AtanPi(x), float.Hypot(x, y), float.Atan2Pi(x, y), float.RootN(x, 5),
            float.RootN(x, -2),
        ];
        for (int i = 0; i < Functions; i++)
            results[row * Functions + i] = values[i];
    }

    private static void Evaluate(double x, double y, double[] results, int row)
    {
        ReadOnlySpan<double> values =
        [
            Math.Exp(x), Math.Log(x), Math.Sin(x), Math.Cos(x), Math.SinCos(x).Sin, Math.SinCos(x).Cos, Math.Log2(x),
            Math.Log10(x), Math.Cbrt(x), Math.Tan(x), Math.Asin(x), Math.Acos(x), Math.Atan(x), Math.Sinh(x),
            Math.Cosh(x), Math.Tanh(x), Math.Asinh(x), Math.Acosh(x), Math.Atanh(x), Math.Pow(x, y), Math.Atan2(x, y),
            Math.Log(x, y), double.Exp2(x), double.Exp10(x), double.AsinPi(x), double.AcosPi(x), double.AtanPi(x),
            double.Hypot(x, y), double.Atan2Pi(x, y), double.RootN(x, 5), double.RootN(x, -2),
        ];
        for (int i = 0; i < Functions; i++)
            results[row * Functions + i] = values[i];
    }
}
