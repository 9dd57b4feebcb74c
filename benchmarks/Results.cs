using System.Numerics;
using System.Runtime.InteropServices;

namespace Cilica.Benchmarks;

/// <summary>How close an output must be to .NET's.</summary>
/// <param name="Tolerance">The error allowed: relative above 1, and absolute below. Zero allows none.</param>
/// <param name="Outliers">The share of the elements that may be further off.</param>
internal readonly record struct Results(double Tolerance, double Outliers = 0)
{
    public static Results Exact => default;

    /// <summary>For code that fuses multiplies and adds, and so cannot be exact. Chaotic loops magnify that.</summary>
    public static Results Loose => new(1e-3, 0.01);

    /// <summary>Compares one element in every <paramref name="step"/>.</summary>
    public bool Agree(Array expected, Array actual, int step = 1)
    {
        Span<byte> first = Data.BytesOf(expected), second = Data.BytesOf(actual);
        return first.Length == second.Length && (first.SequenceEqual(second) || expected switch
        {
            byte[] => Agree<byte>(expected, actual, step),
            int[] => Agree<int>(expected, actual, step),
            long[] => Agree<long>(expected, actual, step),
            double[] => Agree<double>(expected, actual, step),
            float[] or Particle[] => Agree<float>(expected, actual, step),
            _ => throw new NotSupportedException($"Add a case for {expected.GetType()} here."),
        });
    }

    private static Span<T> As<T>(Array array) where T : struct => MemoryMarshal.Cast<byte, T>(Data.BytesOf(array));

    private bool Agree<T>(Array expected, Array actual, int step) where T : struct, INumber<T>
    {
        int count = (As<T>(expected).Length + step - 1) / step, wrong = 0;
        double tolerance = Tolerance;
        ParallelFor.OverRanges(count, (from, to) =>
        {
            Span<T> wanted = As<T>(expected), given = As<T>(actual);
            int found = 0;
            for (int i = from * step; i < to * step; i += step)
            {
                double value = double.CreateChecked(wanted[i]), limit = tolerance * Math.Max(Math.Abs(value), 1);
                if (given[i] != wanted[i] && !(Math.Abs(double.CreateChecked(given[i]) - value) < limit))
                    found++;
            }
            Interlocked.Add(ref wrong, found);
        });
        return wrong <= Outliers * count;
    }
}
