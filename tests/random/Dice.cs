namespace Cilica.RandomPrograms;

/// <summary>SplitMix64, so that a seed means the same program on every runtime.</summary>
internal sealed class Dice(int seed)
{
    private ulong state = (ulong)seed;

    public long Bits()
    {
        ulong mixed = state += 0x9E3779B97F4A7C15;
        mixed = (mixed ^ (mixed >> 30)) * 0xBF58476D1CE4E5B9;
        mixed = (mixed ^ (mixed >> 27)) * 0x94D049BB133111EB;
        return (long)(mixed ^ (mixed >> 31));
    }

    public int Below(int limit) => (int)((ulong)Bits() % (ulong)limit);

    public int Between(int least, int greatest) => least + Below(greatest - least + 1);

    public bool Percent(int chance) => Below(100) < chance;

    public T Pick<T>(params IReadOnlyList<T> choices) => choices[Below(choices.Count)];

    /// <summary>Mostly small, or next to a power of two, where faults gather.</summary>
    public long Integer() => Below(5) switch
    {
        0 or 1 => Between(-3, 12),
        2 => (Pick(1L, -1L) << Pick(7, 8, 15, 16, 24, 31, 32, 53, 63)) + Between(-1, 1),
        3 => Bits() >> Below(64),
        _ => Between(-300, 300),
    };

    public double Real() => Below(4) switch
    {
        0 => Pick(
            double.NaN, double.PositiveInfinity, double.NegativeInfinity, -0.0, 0.0, double.Epsilon, 1e-40,
            float.MaxValue, double.MinValue),
        1 => Integer() + Pick(0, 0.5, -0.5, 0.999),
        2 => Math.ScaleB(Bits(), Between(-200, 80)),
        _ => Math.ScaleB(Bits(), -58),
    };
}
