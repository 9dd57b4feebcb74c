using Floats = Cilica.DeviceArray<float>;

namespace Cilica.Benchmarks;

/// <summary>Some workloads as <c>For</c> loops in C#.</summary>
internal static class Lambdas
{
    public static void Saxpy(Device device, int n, float a, Floats x, Floats y) =>
        device.For(n, i => y[i] = a * x[i] + y[i]);

    public static void OptionPrice(Device device, int n, Floats spot, Floats strike, Floats years, Floats price) =>
        device.For(n, i => price[i] = Benchmarks.OptionPrice.Call(spot[i], strike[i], years[i]));

    public static void Mandelbrot(Device device, int width, int height, int maxSteps, DeviceArray<int> steps) =>
        device.For(width * height, i => steps[i] = Benchmarks.Mandelbrot.Escape(i, width, height, maxSteps));

    public static void Histogram(Device device, int n, DeviceArray<byte> values, DeviceArray<int> bins) =>
        device.For(n, i => Interlocked.Increment(ref bins[values[i]]));

    public static void Matmul(Device device, int n, Floats a, Floats b, Floats c) => device.For(n, n, (row, column) =>
    {
        float sum = 0;
        for (int k = 0; k < n; k++)
            sum += a[row * n + k] * b[k * n + column];
        c[row * n + column] = sum;
    });
}
