// The files of this folder are plain code over the other classes, and are compiled into Cilica.dll too.
using System;
using Cudafy;
using Cudafy.IntegerIntrinsics;

namespace Cilica;

/// <summary>The counter-based generator Philox4x32-10, for kernels and the host. Make one in each thread.</summary>
/// <remarks>
/// A seed has 2^64 independent streams of 32-bit words, which are the same on every device and in every language. Any
/// place in any of them is reached at once.
/// </remarks>
public struct Philox
{
    private readonly ulong seed, stream;
    private ulong nextBlock;
    private uint word0, word1, word2, word3;
    private int wordsLeft;

    /// <summary>Starts at a place in a stream.</summary>
    /// <param name="seed">Chooses the streams.</param>
    /// <param name="stream">Which of them, such as a thread's index.</param>
    /// <param name="position">How many words to skip.</param>
    public Philox(ulong seed, ulong stream = 0, ulong position = 0)
    {
        this.seed = seed;
        this.stream = stream;
        nextBlock = position / 4;
        for (int skipped = 0; skipped < (int)(position % 4); skipped++)
            NextUInt32();
    }

    /// <inheritdoc cref="Philox(ulong, ulong, ulong)"/>
    public Philox(long seed, long stream) : this((ulong)seed, (ulong)stream, 0) { }

    /// <summary>The next word.</summary>
    public uint NextUInt32()
    {
        if (wordsLeft == 0)
            Refill();
        uint word = word0;
        word0 = word1;
        word1 = word2;
        word2 = word3;
        wordsLeft--;
        return word;
    }

    /// <summary>Two words, the low one first.</summary>
    public ulong NextUInt64() => NextUInt32() | ((ulong)NextUInt32() << 32);

    /// <summary>
    /// An integer from <paramref name="low"/> up to but not including <paramref name="high"/>, from two words.
    /// </summary>
    public int Next(int low, int high) => low < high
        ? low + (int)Bits.MultiplyHigh(NextUInt64(), (uint)(high - low))
        : throw new ArgumentOutOfRangeException(nameof(high), "The range is empty.");

    /// <summary>From 0 up to but not including 1, from one word.</summary>
    public float NextSingle() => (int)(NextUInt32() >> 8) * (1f / (1 << 24));

    /// <summary>From 0 up to but not including 1, from two words.</summary>
    public double NextDouble() => (long)(NextUInt64() >> 11) * (1.0 / (1L << 53));

    /// <summary>From the standard normal distribution, from two words.</summary>
    public float NextNormalSingle() =>
        GMath.Sqrt(-2f * GMath.Log(1f - NextSingle())) * GMath.Cos((float)(2 * Math.PI) * NextSingle());

    /// <summary>From the standard normal distribution, from four words.</summary>
    public double NextNormalDouble() =>
        Math.Sqrt(-2 * Math.Log(1 - NextDouble())) * Math.Cos(2 * Math.PI * NextDouble());

    /// <summary>A number whose logarithm is normal, with this mean and standard deviation.</summary>
    public float NextLogNormalSingle(float mean, float deviation) => GMath.Exp(mean + (deviation * NextNormalSingle()));

    /// <inheritdoc cref="NextLogNormalSingle"/>
    public double NextLogNormalDouble(double mean, double deviation) =>
        Math.Exp(mean + (deviation * NextNormalDouble()));

    private void Refill()
    {
        uint a = (uint)nextBlock, b = (uint)(nextBlock >> 32), c = (uint)stream, d = (uint)(stream >> 32);
        uint key0 = (uint)seed, key1 = (uint)(seed >> 32);
        for (int round = 0; round < 10; round++, key0 += 0x9E3779B9, key1 += 0xBB67AE85)
        {
            ulong first = 0xD2511F53ul * a, second = 0xCD9E8D57ul * c;
            a = (uint)(second >> 32) ^ b ^ key0;
            c = (uint)(first >> 32) ^ d ^ key1;
            b = (uint)second;
            d = (uint)first;
        }
        word0 = a;
        word1 = b;
        word2 = c;
        word3 = d;
        wordsLeft = 4;
        nextBlock++;
    }
}
