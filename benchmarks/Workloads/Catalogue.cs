using static Cilica.Benchmarks.Data;

namespace Cilica.Benchmarks;

/// <summary>Every workload, with its sizes and its data.</summary>
internal static class Catalogue
{
    // It is prime, so that the elements checked fall in every lane and every column.
    private const int Sample = 97;

    public static readonly Workload[] All =
    [
        Define(typeof(Saxpy), Bound.Memory, 1 << 12, 1 << 22, 1 << 26, n =>
            new(n, n, 1.5f, Floats(n, 1), Floats(n, 2)) { InPlace = true }),
        Define(typeof(Brighten), Bound.Memory, 1 << 12, 1 << 24, 1 << 28, n => new(n, n, 40, Bytes(n, 1), new byte[n])),
        Define(typeof(OptionPrice), Bound.Compute, 1 << 12, 1 << 22, 1 << 26, n =>
            new(n, n, Floats(n, 1, 5, 30), Floats(n, 2, 1, 100), Floats(n, 3, 0.25f, 10), new float[n]), 2e-5),
        Define(typeof(Trig), Bound.Compute, 1 << 12, 1 << 20, 1 << 24, n =>
            new(n, n, Doubles(n, 1), new double[n]), 2e-15),
        Define(typeof(Mandelbrot), Bound.Compute, 64, 1024, 4096, n => new(n * n, n, n, 256, new int[n * n])),
        Define(typeof(Matmul), Bound.Compute, 32, 512, 2048, n =>
            new(n * n, Matrices(n)) { CheckEvery = n > 1024 ? Sample : 1 }),
        Define(typeof(NBody), Bound.Compute, 256, 4096, 1 << 17, n =>
            new(n, n, Floats(n, 1), Floats(n, 2), Floats(n, 3), new float[n]) { CheckEvery = n > 8192 ? Sample : 1 }),
        Define(typeof(Convolution), Bound.Compute, 64, 1024, 4096, n =>
            new(n * n, n, 2, Floats(25, 1), Floats(n * n, 2), new float[n * n])),
        Define(typeof(Histogram), Bound.Atomics, 1 << 12, 1 << 22, 1 << 26, n => new(n, n, Bytes(n, 1), new int[256])),
        // Zeros and ones have the same sum in any order.
        Define(typeof(AtomicSum), Bound.Atomics, 1 << 12, 1 << 20, 1 << 24, n =>
            new(n, n, Fill(n, 1, random => (float)random.Next(2)), new float[1])),

        Define(typeof(Heat), Bound.Memory, 64, 2048, 4096, n =>
            new(new(n, n), n, n, Floats(n * n, 1), new float[n * n])),
        Define(typeof(Sobel), Bound.Compute, 64, 2048, 8192, n =>
            new(new(n, n), n, n, Bytes(n * n, 1), new byte[n * n])),
        Define(typeof(RayCast), Bound.Compute, 64, 512, 2048, n =>
            new(new(n, n), n, n, 64, Fill(64, 1, NextSphere), new float[n * n])),
        Define(typeof(MonteCarlo), Bound.Compute, 256, 1 << 14, 1 << 20, n => new(n, n, 256, new int[n])),
        Define(typeof(Hash), Bound.Compute, 1 << 10, 1 << 18, 1 << 21, n =>
            new(n, n, 32, Bytes(n * 32, 1), new long[n])),
        Define(typeof(SparseProduct), Bound.Memory, 1 << 10, 1 << 18, 1 << 20, Sparse),
        Define(typeof(KMeans), Bound.Compute, 1 << 10, 1 << 17, 1 << 21, n =>
            new(n, n, 32, 8, Floats(n * 8, 1), Floats(32 * 8, 2), new int[n])),
        Define(typeof(BinarySearch), Bound.Compute, 1 << 10, 1 << 18, 1 << 23, n =>
            new(n, n, 50_000, Floats(50_000, 1).Order().ToArray(), Floats(n, 2), new int[n])),
        Define(typeof(Particles), Bound.Memory, 1 << 10, 1 << 20, 1 << 22, n =>
            new(n, n, 0.01f, Fill(n, 1, NextParticle)) { InPlace = true }),
        Define(typeof(GridStride), Bound.Memory, 1 << 12, 1 << 21, 1 << 23, n =>
            new(n, n, 1.5, Doubles(n, 1), Doubles(n, 2), new double[n]) { Grid = Math.Min(1024, Blocks(n, 256)) }),
        Define(typeof(Grey), Bound.Memory, 1 << 12, 1 << 22, 1 << 26, n => new(n, n, Bytes(3 * n, 1), new byte[n])),
        Define(typeof(Collatz), Bound.Compute, 1 << 8, 1 << 16, 1 << 22, n => new(n, n, new int[n])),
        Define(typeof(Life), Bound.Compute, 64, 2048, 8192, n =>
            new(new(n, n), n, n, Fill(n * n, 1, random => (byte)random.Next(2)), new byte[n * n])),
        Define(typeof(Rotate), Bound.Compute, 64, 1024, 4096, n =>
            new(new(n, n), n, n, Floats(n * n, 1), new float[n * n])),
        Define(typeof(Rank), Bound.Compute, 1 << 10, 1 << 18, 1 << 22, n =>
            new(n, n, 20, Ints(n, 1, 1000), new int[n])),
        Define(typeof(TiledMatmul), Bound.Barriers, 32, 512, 2048, n =>
            new(new(n, n), Matrices(n)) { Block = Square(TiledMatmul.Tile), CheckEvery = n > 1024 ? Sample : 1 }),
        Define(typeof(Transpose), Bound.Barriers, 64, 2048, 4096, n =>
            new(new(n, n), n, Floats(n * n, 1), new float[n * n]) { Block = Square(Transpose.Tile) }),
        Define(typeof(BlockSum), Bound.Barriers, 1 << 12, 1 << 22, 1 << 24, n =>
            ByBlock(n, BlockSum.Threads, Blocks(n, BlockSum.Threads))),
        Define(typeof(BlockScan), Bound.Barriers, 1 << 12, 1 << 22, 1 << 24, n => ByBlock(n, BlockScan.Threads, n)),
    ];

    private static Workload Define(
        Type code, Bound bound, int small, int cpu, int gpu, Func<int, Problem> pose, double tolerance = 0) =>
        new(code, bound, scale => pose(scale.Of(small, cpu, gpu))) { Tolerance = tolerance };

    private static int Blocks(int count, int threads) => (count + threads - 1) / threads;

    private static Dim3 Square(int side) => new(side, side);

    private static object[] Matrices(int n) => [n, Floats(n * n, 1), Floats(n * n, 2), new float[n * n]];

    private static Problem ByBlock(int n, int threads, int results) =>
        new(Blocks(n, threads), n, Ints(n, 1, 1000), new int[results]) { Grid = Blocks(n, threads), Block = threads };

    private static Problem Sparse(int n)
    {
        int[] starts = [0, .. Ints(n, 1, 32)];
        for (int row = 0; row < n; row++)
            starts[row + 1] += starts[row];
        return new(n, n, starts, Ints(starts[n], 2, n), Floats(starts[n], 3), Floats(n, 4), new float[n]);
    }

    private static Sphere NextSphere(Random random) => new()
    {
        X = random.Between(-4, 4),
        Y = random.Between(-4, 4),
        Z = random.Between(6, 12),
        Radius = random.Between(0.3f, 1),
    };

    private static Particle NextParticle(Random random) => new()
    {
        X = random.NextSingle(),
        Y = random.NextSingle(),
        Z = random.NextSingle(),
        VelocityX = random.Between(-5, 5),
        VelocityY = random.Between(-5, 5),
        VelocityZ = random.Between(-5, 5),
    };
}
