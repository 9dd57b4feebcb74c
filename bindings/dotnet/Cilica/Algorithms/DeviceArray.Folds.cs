using static Cilica.Interop.cilica_combination;
using Fold = Cilica.Algorithm.Fold;

namespace Cilica;

// A function given to these is translated and inlined. It may read what it has captured, as a loop's body may.
public sealed partial class DeviceArray<T>
{
    /// <summary>Adds the elements up, and waits. One device gives the same bits on every run.</summary>
    /// <exception cref="OverflowException">A sum of integers does not fit their type.</exception>
    public T Sum() => Algorithm.Sum<T>(memory, null);

    /// <summary>Adds up a function of each element, and waits.</summary>
    /// <inheritdoc cref="Sum()"/>
    public TResult Sum<TResult>(Func<T, TResult> map) where TResult : struct =>
        Algorithm.Sum<TResult>(memory, Given(map));

    /// <summary>Counts the elements that pass a test, and waits.</summary>
    public long Count(Func<T, bool> test) => Algorithm.Reduce<long>(memory, new(CILICA_COMBINE_SUM, Given(test)));

    /// <summary>Finds the least element, and waits. As in LINQ, NaN is below every number.</summary>
    /// <exception cref="InvalidOperationException">The array is empty.</exception>
    public T Min() => OfSome<T>(new(CILICA_COMBINE_MIN));

    /// <summary>Finds the least value of a function of the elements, and waits.</summary>
    /// <inheritdoc cref="Min()"/>
    public TResult Min<TResult>(Func<T, TResult> map) where TResult : struct =>
        OfSome<TResult>(new(CILICA_COMBINE_MIN, Given(map)));

    /// <summary>Finds the greatest element, and waits. As in LINQ, NaN is below every number.</summary>
    /// <inheritdoc cref="Min()"/>
    public T Max() => OfSome<T>(new(CILICA_COMBINE_MAX));

    /// <summary>Finds the greatest value of a function of the elements, and waits.</summary>
    /// <inheritdoc cref="Min()"/>
    public TResult Max<TResult>(Func<T, TResult> map) where TResult : struct =>
        OfSome<TResult>(new(CILICA_COMBINE_MAX, Given(map)));

    /// <summary>Finds the index of the first least element, and waits.</summary>
    /// <inheritdoc cref="Min()"/>
    public long ArgMin() => OfSome<long>(new(CILICA_COMBINE_INDEX_OF_MIN));

    /// <summary>Finds the index of the first element with the least key, and waits.</summary>
    /// <inheritdoc cref="Min()"/>
    public long ArgMin<TKey>(Func<T, TKey> key) where TKey : struct =>
        OfSome<long>(new(CILICA_COMBINE_INDEX_OF_MIN, Given(key)));

    /// <summary>Finds the index of the first greatest element, and waits.</summary>
    /// <inheritdoc cref="Min()"/>
    public long ArgMax() => OfSome<long>(new(CILICA_COMBINE_INDEX_OF_MAX));

    /// <summary>Finds the index of the first element with the greatest key, and waits.</summary>
    /// <inheritdoc cref="Min()"/>
    public long ArgMax<TKey>(Func<T, TKey> key) where TKey : struct =>
        OfSome<long>(new(CILICA_COMBINE_INDEX_OF_MAX, Given(key)));

    /// <summary>Combines the elements in their order, and waits.</summary>
    /// <param name="combine">It must be associative, and need not commute.</param>
    /// <inheritdoc cref="Min()"/>
    public T Reduce(Func<T, T, T> combine) => OfSome<T>(Fold.By(combine));

    /// <summary>Combines a seed and then the elements, in their order, and waits.</summary>
    /// <remarks>The function must be associative, and need not commute. The seed is used once.</remarks>
    public T Reduce(T seed, Func<T, T, T> combine) => Algorithm.Reduce<T>(memory, Fold.By(combine), seed);

    /// <summary>Combines a seed and then a function of each element, in their order, and waits.</summary>
    /// <inheritdoc cref="Reduce(T, Func{T, T, T})"/>
    public TResult Reduce<TResult>(TResult seed, Func<TResult, TResult, TResult> combine, Func<T, TResult> map)
        where TResult : struct => Algorithm.Reduce<TResult>(memory, Fold.By(combine, Given(map)), seed);

    /// <summary>Makes an array of running sums, each with its own element. Integers wrap.</summary>
    /// <param name="stream">Where to queue the work, if not on the device itself.</param>
    public DeviceArray<T> InclusiveScan(Launcher? stream = null) =>
        new(Algorithm.Scan<T>(memory, new(CILICA_COMBINE_SUM), null, stream));

    /// <summary>Makes an array of running results of an associative function, each with its own element.</summary>
    public DeviceArray<T> InclusiveScan(Func<T, T, T> combine, Launcher? stream = null) =>
        new(Algorithm.Scan<T>(memory, Fold.By(combine), null, stream));

    /// <summary>Makes an array of running sums from 0, each without its own element. Integers wrap.</summary>
    /// <inheritdoc cref="InclusiveScan(Launcher)"/>
    public DeviceArray<T> ExclusiveScan(Launcher? stream = null) =>
        new(Algorithm.Scan<T>(memory, new(CILICA_COMBINE_SUM) { IsExclusive = true }, null, stream));

    /// <summary>Makes an array of running results from a seed, each without its own element.</summary>
    public DeviceArray<T> ExclusiveScan(T seed, Func<T, T, T> combine, Launcher? stream = null)
    {
        var fold = Fold.By(combine);
        fold.IsExclusive = true;
        return new(Algorithm.Scan<T>(memory, fold, seed, stream));
    }

    private static Delegate Given(Delegate function) => Require.NotNull(function, nameof(function));

    private TResult OfSome<TResult>(Fold fold) where TResult : struct =>
        LongLength != 0
            ? Algorithm.Reduce<TResult>(memory, fold)
            : throw new InvalidOperationException("The array is empty.");
}
