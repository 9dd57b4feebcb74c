using Cilica;
using Cudafy.Host;
using Cudafy.Rand;
using static Cilica.Interop.cilica_distribution;

namespace Cudafy.Maths.RAND;

/// <summary>Fills arrays from XORWOW, with cuRAND's numbers in cuRAND's order, on a device of any kind.</summary>
/// <remarks>A count of 0 stands for the whole array. Each call goes on where the last one ended.</remarks>
public sealed class GPGPURAND : IDisposable
{
    private const ulong Streams = 4096;

    private readonly GPGPU gpu;
    private readonly bool fillsHostArrays;
    private ulong seed, offset, position;
    private int stream;

    // What each stream gives in its turn: so many numbers, of so many words each. Zero before the first call.
    private ulong numbersInTurn, wordsInNumber;

    private GPGPURAND(GPGPU gpu, bool host)
    {
        this.gpu = gpu;
        fillsHostArrays = host;
    }

    /// <summary>Makes a generator. With <paramref name="host"/>, it fills ordinary arrays.</summary>
    public static GPGPURAND Create(GPGPU gpu, bool host = false) => new(Errors.NotNull(gpu, "device"), host);

    /// <inheritdoc cref="Create(GPGPU, bool)"/>
    public static GPGPURAND Create(GPGPU gpu, curandRngType rng_type, bool host = false) =>
        rng_type is curandRngType.CURAND_RNG_PSEUDO_DEFAULT or curandRngType.CURAND_RNG_PSEUDO_XORWOW
            ? Create(gpu, host)
            : throw NoSobol();

    /// <summary>Sets the seed, and starts again from the offset.</summary>
    public void SetPseudoRandomGeneratorSeed(ulong seed)
    {
        this.seed = seed;
        SetGeneratorOffset(offset);
    }

    /// <summary>Starts again, so many numbers into the sequence.</summary>
    public void SetGeneratorOffset(ulong offset)
    {
        position = this.offset = offset;
        numbersInTurn = wordsInNumber = 0;
    }

    /// <summary>Chooses the stream for later calls.</summary>
    public void SetStream(int streamId) => stream = streamId;

    /// <summary>Fills an array with 32 random bits each.</summary>
    public void Generate(uint[] array, int n = 0) => Fill(array, n, CILICA_DISTRIBUTION_BITS, 0u, 0u);

    /// <summary>Fills an array with numbers above 0, up to and including 1.</summary>
    public void GenerateUniform(float[] array, int n = 0) => Fill(array, n, CILICA_DISTRIBUTION_UNIFORM, 0, 1);

    /// <inheritdoc cref="GenerateUniform(float[], int)"/>
    public void GenerateUniform(double[] array, int n = 0) => Fill(array, n, CILICA_DISTRIBUTION_UNIFORM, 0, 1);

    /// <summary>Fills an array from a normal distribution.</summary>
    public void GenerateNormal(float[] array, float mean, float stddev, int n = 0) =>
        Fill(array, n, CILICA_DISTRIBUTION_NORMAL, mean, stddev);

    /// <inheritdoc cref="GenerateNormal(float[], float, float, int)"/>
    public void GenerateNormal(double[] array, double mean, double stddev, int n = 0) =>
        Fill(array, n, CILICA_DISTRIBUTION_NORMAL, mean, stddev);

    /// <summary>Fills an array with numbers whose logarithms are normal.</summary>
    public void GenerateLogNormal(float[] array, float mean, float stddev, int n = 0) =>
        Fill(array, n, CILICA_DISTRIBUTION_LOG_NORMAL, mean, stddev);

    /// <inheritdoc cref="GenerateLogNormal(float[], float, float, int)"/>
    public void GenerateLogNormal(double[] array, double mean, double stddev, int n = 0) =>
        Fill(array, n, CILICA_DISTRIBUTION_LOG_NORMAL, mean, stddev);

#pragma warning disable CA1822, IDE0060 // Programs call these on an object, with these arguments.
    /// <summary>Does nothing: there is no state to prepare.</summary>
    public void GenerateSeeds() { }

    /// <summary>Accepts the default order, which cuRAND's "best" is too.</summary>
    public void SetGeneratorOrdering(curandOrdering order)
    {
        if (order is not (curandOrdering.CURAND_ORDERING_PSEUDO_BEST or curandOrdering.CURAND_ORDERING_PSEUDO_DEFAULT))
            throw new CudafyMathException($"{order} is not supported. Use CURAND_ORDERING_PSEUDO_DEFAULT.");
    }

    /// <summary>Refused: it is for Sobol generators.</summary>
    public void Generate(ulong[] array, int n = 0) => throw NoSobol();

    /// <inheritdoc cref="Generate(ulong[], int)"/>
    public void SetQuasiRandomGeneratorDimensions(uint num_dimensions) => throw NoSobol();

    /// <inheritdoc cref="Generate(ulong[], int)"/>
    public RandDirectionVectors32 GetDirectionVectors32(curandDirectionVectorSet set) => throw NoSobol();

    /// <inheritdoc cref="Generate(ulong[], int)"/>
    public RandDirectionVectors64 GetDirectionVectors64(curandDirectionVectorSet set) => throw NoSobol();

    /// <inheritdoc cref="Generate(ulong[], int)"/>
    public uint[] GetScrambleConstants32(int n) => throw NoSobol();

    /// <inheritdoc cref="Generate(ulong[], int)"/>
    public ulong[] GetScrambleConstants64(int n) => throw NoSobol();
#pragma warning restore CA1822, IDE0060

    /// <summary>Does nothing: a generator holds nothing on the device.</summary>
    public void Dispose() { }

    private static CudafyMathException NoSobol() => new(RefusedFeatures.Sobol);

    private static ulong PartsOf(ulong whole, ulong part) => (whole + part - 1) / part;

    private void Fill<T>(T[] array, int n, cilica_distribution distribution, T first, T second)
    {
        if (!fillsHostArrays)
        {
            Fill(MathsCall.Part(array, 0, n), distribution, first, second);
            return;
        }
        int count = n != 0 ? n : Errors.NotNull(array, "array").Length;
        MathsCall.Guard(() =>
        {
            using var made = DeviceMemory.Allocate(gpu.Device, Layout<T>.Instance, new Shape(count));
            Fill(made, distribution, first, second);
            made.Read(array, 0, 0, count);
        });
    }

    private void Fill<T>(DeviceMemory target, cilica_distribution distribution, T first, T second)
    {
        ulong numbers = distribution >= CILICA_DISTRIBUTION_NORMAL ? 2u : 1, words = (ulong)target.Layout.Size / 4;
        if (numbersInTurn != 0 && (numbers != numbersInTurn || words != wordsInNumber))
        {
            // Another kind of number starts a fresh round of turns, so that no word is used twice.
            ulong used = PartsOf(position, Streams * numbersInTurn) * numbersInTurn * wordsInNumber;
            position = PartsOf(used, numbers * words) * Streams * numbers;
        }
        numbersInTurn = numbers;
        wordsInNumber = words;
        var how = new cilica_random_descriptor
        {
            generator = cilica_generator.CILICA_GENERATOR_XORWOW,
            distribution = distribution,
            seed = seed,
            position = position,
        };
        MathsCall.Guard(() => Algorithm.Fill(target, how, first, second, gpu.StreamOf(stream)));
        position += (ulong)target.Shape.Count;
    }
}
