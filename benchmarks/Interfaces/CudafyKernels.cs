using Cudafy;

namespace Cilica.Benchmarks;

/// <summary>Some workloads as CUDAfy kernels.</summary>
internal static class CudafyKernels
{
    [Cudafy]
    public static void Saxpy(GThread thread, int n, float a, float[] x, float[] y)
    {
        if (IndexOf(thread) < n)
            Benchmarks.Saxpy.Element(IndexOf(thread), n, a, x, y);
    }

    [Cudafy]
    public static void Convolution(GThread thread, int side, int radius, float[] weights, float[] image, float[] result)
    {
        if (IndexOf(thread) < side * side)
            Benchmarks.Convolution.Element(IndexOf(thread), side, radius, weights, image, result);
    }

    [Cudafy]
    public static void Mandelbrot(GThread thread, int width, int height, int maxSteps, int[] steps)
    {
        if (IndexOf(thread) < width * height)
            steps[IndexOf(thread)] = Benchmarks.Mandelbrot.Escape(IndexOf(thread), width, height, maxSteps);
    }

    [Cudafy]
    public static void Matmul(GThread thread, int n, float[] a, float[] b, float[] c)
    {
        if (IndexOf(thread) < n * n)
            Benchmarks.Matmul.Element(IndexOf(thread), n, a, b, c);
    }

    private static int IndexOf(GThread thread) => thread.blockIdx.x * thread.blockDim.x + thread.threadIdx.x;
}
