using System;

namespace Cudafy.Rand;

/// <summary>cuRAND's functions for kernels.</summary>
public static partial class RandomExt
{
    /// <summary>Starts a state. Threads that share a seed should each have a subsequence of their own.</summary>
    public static void curand_init(
        this GThread thread, ulong seed, ulong subsequence, ulong offset, ref RandStateXORWOW state) =>
        state = new(seed, subsequence, offset);

    /// <summary>The next 32 bits.</summary>
    public static uint curand(this GThread thread, ref RandStateXORWOW state) => state.Next();

    /// <summary>A number above 0, up to and including 1.</summary>
    public static float curand_uniform(this GThread thread, ref RandStateXORWOW state) => state.NextSingle();

    /// <summary>A number above 0, up to and including 1.</summary>
    public static double curand_uniform_double(this GThread thread, ref RandStateXORWOW state) => state.NextDouble();

    /// <summary>A number from the standard normal distribution.</summary>
    public static float curand_normal(this GThread thread, ref RandStateXORWOW state) => state.NextNormalSingle();

    /// <summary>A number from the standard normal distribution.</summary>
    public static double curand_normal_double(this GThread thread, ref RandStateXORWOW state) =>
        state.NextNormalDouble();

    /// <summary>A number whose logarithm is normal.</summary>
    public static float curand_log_normal(this GThread thread, ref RandStateXORWOW state, float mean, float stddev) =>
        GMath.Exp(mean + (stddev * state.NextNormalSingle()));

    /// <summary>A number whose logarithm is normal.</summary>
    public static double curand_log_normal_double(
        this GThread thread, ref RandStateXORWOW state, double mean, double stddev) =>
        Math.Exp(mean + (stddev * state.NextNormalDouble()));

    /// <summary>Skips some numbers of 32 bits.</summary>
    public static void skipahead(this GThread thread, ulong n, ref RandStateXORWOW state) => state.Skip(0, n);

    /// <summary>Skips some subsequences.</summary>
    public static void skipahead_sequence(this GThread thread, ulong n, ref RandStateXORWOW state) => state.Skip(n, 0);
}
