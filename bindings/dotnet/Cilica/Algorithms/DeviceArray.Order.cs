namespace Cilica;

public sealed partial class DeviceArray<T>
{
    /// <summary>Sorts numbers in place. Equal ones, such as the two zeros, keep their order. NaN is least.</summary>
    /// <remarks>It takes as much memory again for a while.</remarks>
    public void Sort(bool descending = false, Launcher? stream = null) =>
        Algorithm.Sort(memory, null, null, descending, stream);

    /// <summary>Sorts these keys in place, and moves each value as its key moves.</summary>
    /// <inheritdoc cref="Sort(bool, Launcher)"/>
    public void Sort<TValue>(DeviceArray<TValue> values, bool descending = false, Launcher? stream = null)
        where TValue : struct =>
        Algorithm.Sort(memory, Require.NotNull(values, nameof(values)).Memory, null, descending, stream);

    /// <summary>Sorts in place by a number that a function gives. Elements with equal keys keep their order.</summary>
    /// <inheritdoc cref="Sort(bool, Launcher)"/>
    public void Sort<TKey>(Func<T, TKey> key, bool descending = false, Launcher? stream = null) where TKey : struct =>
        Algorithm.Sort(memory, null, Given(key), descending, stream);

    /// <summary>Makes an array of the elements that pass a test, in their order. It waits to count them.</summary>
    public DeviceArray<T> Where(Func<T, bool> test) => new(Algorithm.Where(memory, Given(test)));

    /// <summary>Counts how often each integer from 0 up to <paramref name="bins"/> occurs.</summary>
    /// <remarks>An element that lies in no bin is left out.</remarks>
    public DeviceArray<long> Histogram(int bins) => new(Algorithm.Histogram(memory, bins, null, null));

    /// <summary>Counts the elements that a function puts in each bin.</summary>
    /// <inheritdoc cref="Histogram(int)"/>
    public DeviceArray<long> Histogram(int bins, Func<T, int> binOf) =>
        new(Algorithm.Histogram(memory, bins, Given(binOf), null));

    /// <summary>
    /// Counts the numbers in bins of equal width, the last of which holds <paramref name="high"/> too.
    /// </summary>
    /// <inheritdoc cref="Histogram(int)"/>
    public DeviceArray<long> Histogram(int bins, double low, double high)
    {
        if (bins < 1 || !(low < high) || double.IsInfinity(high - low))
            throw new ArgumentException("A histogram needs at least one bin, and a finite range that is not empty.");
        double width = (high - low) / bins;
        return Histogram([.. Enumerable.Range(0, bins).Select(bin => Math.Min(low + (bin * width), high)), high]);
    }

    /// <summary>Counts the numbers between rising edges. A bin holds its lower edge, and the last both.</summary>
    /// <inheritdoc cref="Histogram(int)"/>
    public DeviceArray<long> Histogram(double[] edges)
    {
        if (Require.NotNull(edges, nameof(edges)).Length < 2 || edges.Skip(1).Where((x, i) => !(edges[i] <= x)).Any())
            throw new ArgumentException("There must be at least two edges, in rising order.", nameof(edges));
        using DeviceArray<double> limits = Device.Upload(edges);
        return new(Algorithm.Histogram(memory, edges.Length - 1, null, limits.Memory));
    }
}
