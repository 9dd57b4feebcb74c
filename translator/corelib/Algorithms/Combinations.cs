using Cilica.Intrinsics;

namespace Cilica.Algorithms;

/// <summary>
/// An associative operation. It needs no identity, since it is only ever given values that are there.
/// </summary>
internal interface ICombination<T>
{
    static abstract bool Commutes { get; }

    static abstract T Apply(T earlier, T later);
}

internal struct Sum<T> : ICombination<T>
{
    public static bool Commutes => true;

    public static T Apply(T earlier, T later) => Op.Add(earlier, later);
}

internal struct Product<T> : ICombination<T>
{
    public static bool Commutes => true;

    public static T Apply(T earlier, T later) => Op.Multiply(earlier, later);
}

internal struct WideSum : ICombination<Pair<ulong, long>>
{
    public static bool Commutes => true;

    public static Pair<ulong, long> Apply(Pair<ulong, long> earlier, Pair<ulong, long> later)
    {
        ulong low = earlier.First + later.First;
        return new(low, earlier.Second + later.Second + (low < later.First ? 1 : 0));
    }
}

internal unsafe struct UsersCombination<T> : ICombination<T>
{
    public static bool Commutes => false;

    public static T Apply(T earlier, T later)
    {
        T result = default!;
        Machine.Apply(0, &result, &earlier, &later);
        return result;
    }
}

internal interface IPreference<T>
{
    static abstract bool Beats(T challenger, T holder);
}

/// <summary>NaN beats every number.</summary>
internal struct Least<T> : IPreference<T>
{
    public static bool Beats(T challenger, T holder) => !Op.LessOrEqual(holder, challenger) & Op.Equal(holder, holder);
}

/// <summary>NaN beats every number.</summary>
internal struct Greatest<T> : IPreference<T>
{
    public static bool Beats(T challenger, T holder) => !Op.LessOrEqual(challenger, holder) & Op.Equal(holder, holder);
}

/// <summary>Every number beats NaN.</summary>
internal struct GreatestNumber<T> : IPreference<T>
{
    public static bool Beats(T challenger, T holder) =>
        !Op.LessOrEqual(challenger, holder) & Op.Equal(challenger, challenger);
}

internal struct Best<T, TPreference> : ICombination<T> where TPreference : IPreference<T>
{
    public static bool Commutes => true;

    public static T Apply(T earlier, T later) => TPreference.Beats(later, earlier) ? later : earlier;
}

/// <summary>Of equals, the one with the lowest index.</summary>
internal struct BestWithIndex<T, TPreference> : ICombination<Pair<long, T>> where TPreference : IPreference<T>
{
    public static bool Commutes => true;

    public static Pair<long, T> Apply(Pair<long, T> earlier, Pair<long, T> later) =>
        TPreference.Beats(later.Second, earlier.Second)
        || (later.First < earlier.First && !TPreference.Beats(earlier.Second, later.Second)) ? later : earlier;
}
