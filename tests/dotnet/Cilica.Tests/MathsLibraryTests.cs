using System.Numerics;
using Cudafy.Host;
using Cudafy.Maths;
using Cudafy.Maths.BLAS;
using Cudafy.Maths.BLAS.Types;
using Cudafy.Maths.FFT;
using Cudafy.Maths.SPARSE;
using Cudafy.Types;

namespace Cilica.Tests;

/// <summary>BLAS and FFT against plain loops. Products of small whole numbers are exact in any order.</summary>
public sealed class MathsLibraryTests
{
    private const int M = 5, K = 4, N = 3;

    [Theory, EveryDevice]
    public void Products(Device device)
    {
        float[] a = Sample(M * K), b = Sample(K * N), x = Sample(K);
        using DeviceArray<float> left = device.Upload(a), right = device.Upload(b), vector = device.Upload(x);
        using DeviceArray2D<float> product = Linear.Multiply(left.Reshape(M, K), right.Reshape(K, N));
        Assert.Equal(Product(N, K, M, (i, j) => b[i + (j * N)], (i, j) => a[i + (j * K)]), product.Flatten().ToArray());
        Assert.NotNull(device.LastMathLibrary);
        using DeviceArray<float> column = Linear.Multiply(left.Reshape(M, K), vector);
        Assert.Equal(Product(M, K, 1, (i, j) => a[(i * K) + j], (i, _) => x[i]), column.ToArray());
        Linear.Axpy(2, left.Slice(1, K), vector);
        Assert.Equal(
            x.Select((value, i) => (value + (2 * a[i + 1])) * b[i]).Sum(), Linear.Dot(vector, right.Slice(0, K)));
        Assert.Throws<ArgumentException>(() => Linear.Multiply(left.Reshape(K, M), vector));
    }

    [Theory, EveryDevice]
    public void Transforms(Device device)
    {
        double[] signal = [.. Sample(2 * 15).Select(x => (double)x)];
        using DeviceArray<double> points = device.Upload(signal), restored = device.Allocate<double>(30);
        using DeviceArray<Complex> waves = device.Allocate<Complex>(2 * 8);
        Fourier.Forward(points, waves, [15]);
        Fourier.Inverse(waves, restored, [15]);
        Assert.Equal(signal.Chunk(15).SelectMany(row => Spectrum(row).Take(8)), waves.ToArray(), IsClose);
        Assert.Equal(signal, restored.ToArray(), (a, b) => IsClose(a, b));
        Assert.Throws<ArgumentException>(() => Fourier.Forward(points, waves.Slice(1), [15]));
    }

    [Theory, EveryDevice]
    public void CudafyTransformsDoNotDivide(Device device)
    {
        GPGPU gpu = device.OpenAsCudafy();
        float[] signal = Sample(12);
        float[] points = gpu.CopyToDevice(signal);
        ComplexF[] waves = gpu.Allocate<ComplexF>(7), found = new ComplexF[7];
        using var fft = GPGPUFFT.Create(gpu);
        fft.Plan1D(eFFTType.Real2Complex, eDataType.Single, 12).Execute(points, waves);
        gpu.CopyFromDevice(waves, found);
        Assert.Equal(Spectrum([.. signal]).Take(7), found.Select(z => new Complex(z.x, z.y)), IsClose);
        fft.Execute(fft.Plan1D(eFFTType.Complex2Real, eDataType.Single, 12), waves, points);
        Assert.Equal(signal.Select(x => 12 * x), Read(gpu, points, 12), (a, b) => IsClose(a, b));
        Assert.Throws<CudafyMathException>(
            () => fft.Plan1D(eFFTType.Real2Complex, eDataType.Single, 12, 2).Execute(points, waves));
    }

    [Theory, EveryDevice]
    public void CudafyVectors(Device device)
    {
        GPGPU gpu = device.OpenAsCudafy();
        using var blas = GPGPUBLAS.Create(gpu);
        float[] x = gpu.CopyToDevice<float>([3, 9, -4, -9, 0]), y = gpu.CopyToDevice<float>([1, 2, 3, 4, 5]);
        Assert.Equal((2, 5, 25f, 5f), (blas.IAMAX(x), blas.IAMIN(x), blas.ASUM(x), blas.NRM2(x, incx: 2)));
        Assert.Equal(9 - 18, blas.DOT(x, y, rowx: 1, incx: 2));
        blas.AXPY(2, x, y, 2, rowy: 3);
        blas.SCAL([-1f], y, 1);
        blas.ROT(x, y, 0, 1, 2);
        blas.SWAP(x, y, 1, 4);
        blas.COPY(x, y, 1, 2, 1, 2);
        Assert.Equal([-1, 2, -4, -9, -3], Read(gpu, x, 5));
        Assert.Equal([0, -9, -4, 10, 23], Read(gpu, y, 5));

        double[] a = [3], b = [4], c = [0], s = [0];
        blas.ROTG(a, b, c, s);
        Assert.Equal([5, 0.6, 0.8], [a[0], c[0], s[0]], (one, other) => IsClose(one, other));
        ComplexD[] z = gpu.CopyToDevice<ComplexD>([new(1, 2), new(3, -4)]);
        Assert.Equal((30, -10, 10), (blas.DOTC(z, z).x, blas.DOTU(z, z).x, blas.ASUM(z)));
    }

    [Theory, EveryDevice]
    public void CudafyMatrices(Device device)
    {
        GPGPU gpu = device.OpenAsCudafy();
        using var blas = GPGPUBLAS.Create(gpu);
        float[] a = Sample(M * M), b = Sample(M * N + 1);
        for (int i = 0; i < M; i++)
            a[i * (M + 1)] = 1;
        float[] devA = gpu.CopyToDevice(a), devB = gpu.CopyToDevice(b), devC = gpu.Allocate<float>(M * M);
        float A(int i, int j) => a[i + (j * M)];
        float B(int i, int j) => b[i + (j * M)];
        float Lower(int i, int j) => i >= j ? A(i, j) : 0;
        float Mirrored(int i, int j) => A(Math.Max(i, j), Math.Min(i, j));
        void Expect(int m, int k, int n, Func<int, int, float> left, Func<int, int, float> right) =>
            Assert.Equal(Product(m, k, n, left, right), Read(gpu, devC, m * n));

        blas.GEMM(M, K, N, 1, devA, devB, 0, devC, ldb: M);
        Expect(M, K, N, A, B);
        blas.GEMM(K, M, N, 1, devA, devB, 0, devC, cublasOperation.T);
        Expect(K, M, N, (i, j) => A(j, i), B);
        blas.GEMV(M, K, 1, devA, devB, 0, devC);
        Expect(M, K, 1, A, B);
        blas.SYMV(M, 1, devA, devB, 0, devC);
        Expect(M, M, 1, Mirrored, B);
        blas.SYMM(M, N, 1, devA, devB, 0, devC);
        Expect(M, M, N, Mirrored, B);
        blas.TRMM(M, N, 1, devA, devB, devC);
        Expect(M, M, N, Lower, B);
        blas.TRSM(M, N, 1, devA, devC);
        Assert.Equal(b[..(M * N)], Read(gpu, devC, M * N));
        blas.TRMV(M, devA, devC, cublasOperation.T);
        Expect(M, M, 1, (i, j) => Lower(j, i), B);
        blas.GBMV(M, M, 1, 0, 1, devA, devB, 0, devC, lda: M);
        Expect(M, M, 1, (i, j) => i - j is 0 or 1 ? A(i - j, j) : 0, B);
        gpu.Set(devC);
        blas.GER(M, N, 1, devA, devB, devC);
        Expect(M, 1, N, A, (_, j) => b[j]);

        Assert.Contains(
            "needs", Assert.Throws<CudafyMathException>(() => blas.GEMM(M, M, M, 1, devA, devB, 0, devC)).Message);
        Assert.Contains("leading", Assert.Throws<CudafyMathException>(
            () => blas.GEMV(M, K, 1, devA, devB, 0, devC, lda: K)).Message);
        Assert.Contains("not supported yet", Assert.Throws<CudafyMathException>(() => GPGPUSPARSE.Create(gpu)).Message);
    }

    private static float[] Sample(int count) => [.. Enumerable.Range(count, count).Select(i => (i * i % 7) - 3f)];

    private static float[] Read(GPGPU gpu, float[] devArray, int count)
    {
        float[] values = new float[count];
        gpu.CopyFromDevice(devArray, 0, values, 0, count);
        return values;
    }

    // Column-major.
    private static IEnumerable<float> Product(int m, int k, int n, Func<int, int, float> a, Func<int, int, float> b) =>
        Enumerable.Range(0, m * n).Select(at => Enumerable.Range(0, k).Sum(i => a(at % m, i) * b(i, at / m)));

    private static IEnumerable<Complex> Spectrum(double[] signal) => signal.Select((_, wave) => signal
        .Select((x, at) => Complex.FromPolarCoordinates(x, -2 * Math.PI * wave * at / signal.Length))
        .Aggregate(Complex.Add));

    private static bool IsClose(Complex a, Complex b) => Complex.Abs(a - b) < 2e-5;
}
