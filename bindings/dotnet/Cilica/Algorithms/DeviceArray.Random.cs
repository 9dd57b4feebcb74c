using static Cilica.Interop.cilica_distribution;

namespace Cilica;

public sealed unsafe partial class DeviceArray<T>
{
    /// <summary>Fills an array of integers with random bits.</summary>
    /// <remarks>
    /// The elements are what <see cref="Philox"/> gives for this seed and sequence, one after another. So they are the
    /// same on every device and in every language.
    /// </remarks>
    public void FillRandom(long seed, long sequence = 0, Launcher? stream = null) =>
        Fill(CILICA_DISTRIBUTION_BITS, default, default, seed, sequence, stream);

    /// <summary>Fills the array with numbers from one up to but not including another.</summary>
    /// <inheritdoc cref="FillRandom"/>
    public void FillUniform(long seed, T low, T high, long sequence = 0, Launcher? stream = null)
    {
        if (memory.Layout.Code is >= cilica_type.CILICA_TYPE_INT8 and <= cilica_type.CILICA_TYPE_UINT64)
        {
            if (Comparer<T>.Default.Compare(low, high) >= 0)
                throw new ArgumentOutOfRangeException(nameof(high), "The range is empty.");
            // The library's range of integers includes its end.
            ulong last = 0;
            *(T*)&last = high;
            last--;
            high = *(T*)&last;
        }
        Fill(CILICA_DISTRIBUTION_UNIFORM, low, high, seed, sequence, stream);
    }

    /// <summary>Fills an array of reals from a normal distribution.</summary>
    /// <inheritdoc cref="FillRandom"/>
    public void FillNormal(long seed, T mean, T deviation, long sequence = 0, Launcher? stream = null) =>
        Fill(CILICA_DISTRIBUTION_NORMAL, mean, deviation, seed, sequence, stream);

    /// <summary>Fills an array with reals whose logarithms have this mean and standard deviation.</summary>
    /// <inheritdoc cref="FillRandom"/>
    public void FillLogNormal(long seed, T mean, T deviation, long sequence = 0, Launcher? stream = null) =>
        Fill(CILICA_DISTRIBUTION_LOG_NORMAL, mean, deviation, seed, sequence, stream);

    private void Fill(cilica_distribution kind, T first, T second, long seed, long sequence, Launcher? stream) =>
        Algorithm.Fill(
            memory, new() { distribution = kind, seed = (ulong)seed, stream = (ulong)sequence }, first, second, stream);
}
