using Cudafy;
using Cudafy.Host;
using Cudafy.Maths;
using Cudafy.Maths.RAND;
using Cudafy.Rand;

namespace Cilica.Tests;

public sealed class RandomTests
{
    // The XORWOW values are from cuRAND 10.4's host generator, with this seed and at these places.
    private const ulong Seed = 0x123456789A;
    private static readonly int[] Places = [0, 1, 4095, 4096, 8193, 19999];
    private static readonly uint[] Words = [2685167985, 1608174598, 2691593404, 3299088022, 1249441270, 910241350];

    // From the known answers that come with Random123 (Salmon, Moraes, Dror and Shaw, 2011).
    [Theory, EveryDevice]
    public void PhiloxGivesThePublishedVector(Device device)
    {
        using DeviceArray<uint> words = device.Allocate<uint>(4);
        words.FillRandom(0);
        Assert.Equal([0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8], words.ToArray());
        device.For(4, i => words[3 - i] = new Philox(0, 0, (ulong)i).NextUInt32());
        Assert.Equal([0x9b00dbd8, 0xbc57ac4c, 0xe169c58d, 0x6627e8d5], words.ToArray());
    }

    [Theory, EveryDevice]
    public void FillsGiveWhatTheGeneratorGivesInDotNet(Device device)
    {
        Check<long>(array => array.FillRandom(-5, 9), (ref random) => (long)random.NextUInt64(), 0);
        Check<int>(array => array.FillUniform(-5, -3, 1000, 9), (ref random) => random.Next(-3, 1000), 0);
        Check<float>(array => array.FillUniform(-5, 0, 1, 9), (ref random) => random.NextSingle(), 0);
        Check<double>(array => array.FillUniform(-5, 0, 1, 9), (ref random) => random.NextDouble(), 0);
        Check<float>(array => array.FillNormal(-5, 0, 1, 9), (ref random) => random.NextNormalSingle(), 1e-5);
        Check<double>(
            array => array.FillLogNormal(-5, 1, 0.5, 9), (ref random) => random.NextLogNormalDouble(1, 0.5), 1e-13);

        void Check<T>(Action<DeviceArray<T>> fill, Draw<T> draw, double tolerance) where T : struct, IConvertible
        {
            using DeviceArray<T> array = device.Allocate<T>(1001);
            fill(array);
            var random = new Philox(-5, 9);
            foreach (T found in array.ToArray())
                Assert.Equal(draw(ref random).ToDouble(null), found.ToDouble(null), tolerance);
        }
    }

    [Theory, EveryDevice]
    public void TheHostGeneratorGivesCuRandsNumbers(Device device)
    {
        GPGPU gpu = device.OpenAsCudafy();
        Assert.Equal(Words, Draw<uint>((random, array) => random.Generate(array)));
        Assert.Equal(
            [426153491, 2943089020, 3646808841, 602590844, 2176397930, 3775442852],
            Draw<uint>((random, array) =>
            {
                random.SetGeneratorOffset(1_000_000_000_007 - 100);
                random.Generate(array, 100);
                random.Generate(array);
            }));
        Assert.Equal(
            [0.62518936f, 0.37443233f, 0.62668544f, 0.7681288f, 0.29090822f, 0.21193208f],
            Draw<float>((random, array) => random.GenerateUniform(array)));
        Assert.Equal(
            [0.7681286089094057, 0.3762059500062385, 0.9649199995798408, 0.7192117694461353, 0.2885015389636166,
                0.07676428601777824],
            Draw<double>((random, array) => random.GenerateUniform(array)));
        Assert.Equal(
            [-0.9258925f, 1.2203261f, 0.9678266f, 1.9731059f, 0.7043004f, 0.7585338f],
            Draw<float>((random, array) => random.GenerateNormal(array, 1, 2)),
            (a, b) => Math.Abs(a - b) < 1e-5);
        Assert.Equal(
            [-0.4256191011747139, 0.720724184612924, 2.538659556929775, -2.2635177153226973, -0.4761864494436516,
                3.214182375016054],
            Draw<double>((random, array) => random.GenerateNormal(array, 1, 2)),
            (a, b) => Math.Abs(a - b) < 1e-13);
        Assert.Equal(
            [1.6795517f, 2.8722093f, 2.6965055f, 3.4669542f, 2.524581f, 2.5590432f],
            Draw<float>((random, array) => random.GenerateLogNormal(array, 1, 0.5f)),
            (a, b) => Math.Abs(a - b) < 1e-5);

        T[] Draw<T>(Action<GPGPURAND, T[]> fill)
        {
            using var random = GPGPURAND.Create(gpu, host: true);
            random.SetPseudoRandomGeneratorSeed(Seed);
            var array = new T[20000];
            fill(random, array);
            return [.. Places.Select(place => array[place])];
        }
    }

    [Theory, EveryDevice]
    public void KernelsGiveCuRandsNumbers(Device device)
    {
        uint[] words = new uint[Places.Length];
        device.Launch(1, words.Length, Kernel.From(DrawWord), Places, words);
        Assert.Equal(Words, words);
    }

    [Fact]
    public void SobolIsRefusedWithAWayOut()
    {
        GPGPU gpu = Device.Default.OpenAsCudafy();
        var error = Assert.Throws<CudafyMathException>(
            () => GPGPURAND.Create(gpu, curandRngType.CURAND_RNG_QUASI_SOBOL32));
        Assert.Contains("XORWOW", error.Message);
    }

    private delegate T Draw<T>(ref Philox random);

    private static void DrawWord(GThread thread, int[] places, uint[] words)
    {
        int place = places[thread.threadIdx.x];
        RandStateXORWOW state = default;
        thread.curand_init(Seed, (ulong)(place % 4096 / 2), 0, ref state);
        thread.skipahead_sequence((ulong)((place % 4096) + 1) / 2, ref state);
        thread.skipahead((ulong)(place / 4096), ref state);
        words[thread.threadIdx.x] = thread.curand(ref state);
    }
}
