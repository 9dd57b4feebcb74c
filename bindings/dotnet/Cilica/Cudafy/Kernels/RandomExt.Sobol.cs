#pragma warning disable CS1591, IDE0060 // These exist only so that programs compile.

namespace Cudafy.Rand;

public struct RandStateSobol32;

public struct RandStateScrambledSobol32;

public struct RandStateSobol64;

public struct RandStateScrambledSobol64;

public struct RandDirectionVectors32
{
    public uint[] direction_vectors;
}

public struct RandDirectionVectors64
{
    public ulong[] direction_vectors;
}

// Only a Sobol state reaches the generic methods, since XORWOW's have overloads of their own.
public static partial class RandomExt
{
    public static void curand_init(
        this GThread thread, uint[] direction_vectors, uint offset, ref RandStateSobol32 state) =>
        throw NoSobol();

    public static void curand_init(
        this GThread thread, ulong[] direction_vectors, ulong offset, ref RandStateSobol64 state) =>
        throw NoSobol();

    public static void curand_init(
        this GThread thread, uint[] direction_vectors, uint scramble_c, uint offset,
        ref RandStateScrambledSobol32 state) =>
        throw NoSobol();

    public static void curand_init(
        this GThread thread, ulong[] direction_vectors, ulong scramble_c, ulong offset,
        ref RandStateScrambledSobol64 state) =>
        throw NoSobol();

    public static uint curand(this GThread thread, ref RandStateSobol32 state) => throw NoSobol();

    public static uint curand(this GThread thread, ref RandStateScrambledSobol32 state) => throw NoSobol();

    public static ulong curand(this GThread thread, ref RandStateSobol64 state) => throw NoSobol();

    public static ulong curand(this GThread thread, ref RandStateScrambledSobol64 state) => throw NoSobol();

    public static float curand_uniform<TState>(this GThread thread, ref TState state) => throw NoSobol();

    public static float curand_normal<TState>(this GThread thread, ref TState state) => throw NoSobol();

    public static float curand_log_normal<TState>(this GThread thread, ref TState state, float mean, float stddev) =>
        throw NoSobol();

    public static double curand_uniform_double<TState>(this GThread thread, ref TState state) => throw NoSobol();

    public static double curand_normal_double<TState>(this GThread thread, ref TState state) => throw NoSobol();

    public static double curand_log_normal_double<TState>(
        this GThread thread, ref TState state, double mean, double stddev) =>
        throw NoSobol();

    public static void skipahead<TState>(this GThread thread, ulong n, ref TState state) => throw NoSobol();

    private static NotSupportedException NoSobol() => new(RefusedFeatures.Sobol);
}
