using System.Numerics;

namespace Cilica.Benchmarks;

/// <summary>Checks a contender's output against .NET's.</summary>
internal static class Results
{
    /// <summary>
    /// Code that fuses multiplies and adds cannot be exact, and a chaotic loop magnifies the difference. It passes if
    /// 99% of its elements are within 0.1%.
    /// </summary>
    public static bool Agree(Array expected, Array actual, bool exact) => expected switch
    {
        int[] integers => Agree(integers, (int[])actual, exact),
        float[] reals => Agree(reals, (float[])actual, exact),
        _ => throw new NotSupportedException($"Add a case for {expected.GetType()} here."),
    };

    private static bool Agree<T>(T[] expected, T[] actual, bool exact) where T : INumber<T>
    {
        if (exact || expected.Length != actual.Length)
            return expected.SequenceEqual(actual);

        long close = 0;
        for (int i = 0; i < expected.Length; i++)
        {
            double wanted = double.CreateChecked(expected[i]);
            if (Math.Abs(double.CreateChecked(actual[i]) - wanted) <= 1e-3 * Math.Abs(wanted))
                close++;
        }
        return close >= 0.99 * expected.Length;
    }
}
