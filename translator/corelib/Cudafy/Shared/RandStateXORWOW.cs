using System;

namespace Cudafy.Rand;

/// <summary>The state of Marsaglia's XORWOW generator, which gives the same numbers as cuRAND's.</summary>
public struct RandStateXORWOW
{
    private const uint CounterStep = 362437;

    private uint counter, v0, v1, v2, v3, v4;
    private int hasSpareSingle, hasSpareDouble;
    private float spareSingle;
    private double spareDouble;

    internal RandStateXORWOW(ulong seed, ulong subsequence, ulong offset)
    {
        uint low = 1099087573 * ((uint)seed ^ 0xaad26b49), high = 2591861531 * ((uint)(seed >> 32) ^ 0xf7dcefdd);
        counter = 6615241 + high + low;
        v0 = 123456789 + low;
        v1 = 362436069 ^ low;
        v2 = 521288629 + high;
        v3 = 88675123 ^ high;
        v4 = 5783321 + low;
        Skip(subsequence, offset);
    }

    internal uint Next()
    {
        uint oldest = v0 ^ (v0 >> 2);
        v0 = v1;
        v1 = v2;
        v2 = v3;
        v3 = v4;
        v4 ^= (v4 << 4) ^ oldest ^ (oldest << 1);
        return v4 + (counter += CounterStep);
    }

    internal float NextSingle() => (Next() + 0.5f) * (1f / (1L << 32));

    internal double NextDouble() => ((long)(Next() ^ ((ulong)Next() << 21)) + 0.5) * (1.0 / (1L << 53));

    // Each pair of uniform numbers gives two normal ones.
    internal float NextNormalSingle()
    {
        if ((hasSpareSingle ^= 1) == 0)
            return spareSingle;
        float radius = GMath.Sqrt(-2f * GMath.Log(NextSingle())), angle = (float)(2 * Math.PI) * NextSingle();
        spareSingle = radius * GMath.Cos(angle);
        return radius * GMath.Sin(angle);
    }

    internal double NextNormalDouble()
    {
        if ((hasSpareDouble ^= 1) == 0)
            return spareDouble;
        double radius = Math.Sqrt(-2 * Math.Log(NextDouble())), angle = 2 * Math.PI * NextDouble();
        spareDouble = radius * Math.Cos(angle);
        return radius * Math.Sin(angle);
    }

    /// <summary>Moves on by some subsequences, of 2^67 numbers each, and some numbers.</summary>
    /// <remarks>
    /// A step is linear in the five words. So n of them are the polynomial x^n, modulo the step's characteristic one,
    /// whose coefficients say which of the next 160 states to add up.
    /// </remarks>
    internal void Skip(ulong subsequences, ulong numbers)
    {
        if ((subsequences | numbers) == 0)
            return;
        Polynomial jump = new(1, 0, 0);
        for (int bit = 63 - IntegerIntrinsics.Bits.LeadingZeros(subsequences | numbers); bit >= 0; bit--)
        {
            jump = jump.Times(jump);
            if (((subsequences >> bit) & 1) != 0)
                jump = jump.Times(new(0x77bbc24826294934, 0x930052d41a87dad0, 0x947e6dd2));
            if (((numbers >> bit) & 1) != 0)
                jump = jump.TimesX();
        }

        RandStateXORWOW later = this;
        v0 = v1 = v2 = v3 = v4 = 0;
        for (int power = 0; power < Polynomial.Degree; power++, later.Next())
        {
            uint mask = (uint)jump.MaskOf(power);
            v0 ^= later.v0 & mask;
            v1 ^= later.v1 & mask;
            v2 ^= later.v2 & mask;
            v3 ^= later.v3 & mask;
            v4 ^= later.v4 & mask;
        }
        counter += (uint)numbers * CounterStep;
    }

    /// <summary>Over the field of two elements, with a bit for each coefficient.</summary>
    private readonly struct Polynomial(ulong low, ulong middle, ulong high)
    {
        public const int Degree = 160;

        public ulong MaskOf(int power) => 0 - (((power < 64 ? low : power < 128 ? middle : high) >> power) & 1);

        public Polynomial TimesX() =>
            new Polynomial(low << 1, (middle << 1) | (low >> 63), (high << 1) | (middle >> 63))
                .Plus(0x0861003000060001, 0x0f3c003500062121, 0x100000f0e, MaskOf(Degree - 1));

        public Polynomial Times(Polynomial other)
        {
            Polynomial product = default;
            for (int power = Degree - 1; power >= 0; power--)
                product = product.TimesX().Plus(low, middle, high, other.MaskOf(power));
            return product;
        }

        private Polynomial Plus(ulong otherLow, ulong otherMiddle, ulong otherHigh, ulong mask) =>
            new(low ^ (otherLow & mask), middle ^ (otherMiddle & mask), high ^ (otherHigh & mask));
    }
}
