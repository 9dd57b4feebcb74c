using System.Collections.Concurrent;
using System.Runtime.InteropServices;

namespace Cilica.Benchmarks;

internal struct Sphere
{
    public float X, Y, Z, Radius;
}

internal struct Particle
{
    public float X, Y, Z, VelocityX, VelocityY, VelocityZ;
}

/// <summary>Seeded random arrays, the same on every run.</summary>
internal static class Data
{
    private const int Chunk = 1 << 16;

    public static T[] Fill<T>(int count, int seed, Func<Random, T> next)
    {
        T[] values = GC.AllocateUninitializedArray<T>(count);
        Parallel.ForEach(Partitioner.Create(0, count, Chunk), range =>
        {
            var random = new Random(seed * 1_000_003 + range.Item1 / Chunk * 7919);
            for (int i = range.Item1; i < range.Item2; i++)
                values[i] = next(random);
        });
        return values;
    }

    public static float Between(this Random random, float low, float high) => low + (high - low) * random.NextSingle();

    public static float[] Floats(int count, int seed, float low = 0, float high = 1) =>
        Fill(count, seed, random => random.Between(low, high));

    public static double[] Doubles(int count, int seed) => Fill(count, seed, random => 10 * random.NextDouble());

    public static int[] Ints(int count, int seed, int limit) => Fill(count, seed, random => random.Next(limit));

    public static byte[] Bytes(int count, int seed) => Fill(count, seed, random => (byte)random.Next(256));

    public static Span<byte> BytesOf(Array array) => MemoryMarshal.CreateSpan(
        ref MemoryMarshal.GetArrayDataReference(array), array.Length * Marshal.SizeOf(ElementOf(array)));

    public static Type ElementOf(Array array) => array.GetType().GetElementType()!;

    public static Array Like(Array array) => Array.CreateInstance(ElementOf(array), array.Length);
}
