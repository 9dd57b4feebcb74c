using Cilica.Corelib.GenericOperators;
using Cilica.Intrinsics;

namespace Cilica.Algorithms;

/// <summary>
/// The forward Fourier transform, for a machine with no FFT library. It works on dense complex arrays, along an axis of
/// length <c>n</c> whose elements lie <c>inner</c> apart. There is a thread for each element that is written.
/// </summary>
internal static unsafe class Fourier
{
    /// <summary>
    /// Expands real numbers or half a spectrum. An inverse transform is the forward one between conjugates.
    /// </summary>
    public static void Gather<T>(long first, long count, T[] source, Pair<T, T>[] dense, Shape shape, int conjugates)
    {
        int i = (int)first + Work.Thread;
        if (i >= count)
            return;
        int x = i % shape.Length2, y = i / shape.Length2 % shape.Length1,
            z = i / shape.Length2 / shape.Length1 % shape.Length0;
        bool isMirrored = x >= shape.Stored2;
        if (isMirrored)
            (z, y, x) = ((shape.Length0 - z) % shape.Length0, (shape.Length1 - y) % shape.Length1, shape.Length2 - x);
        T* cell = shape.At(source, i / shape.Length2 / shape.Length1 / shape.Length0, z, y, x);
        T imaginary = shape.Parts == 2 ? cell[1] : default!;
        Work.Start(dense)[i] = new(cell[0], isMirrored != (conjugates != 0) ? -imaginary : imaginary);
    }

    /// <summary>
    /// Half a spectrum holds both ends of each pair in its first column, and in its last if the length is even. This
    /// gives each pair its mean, so that the signal is real. There is a thread for each row.
    /// </summary>
    public static void Mirror<T>(long first, long rows, T[] spectrum, Shape shape)
    {
        int row = (int)first + Work.Thread, y = row % shape.Length1, z = row / shape.Length1 % shape.Length0;
        int otherY = (shape.Length1 - y) % shape.Length1, otherZ = (shape.Length0 - z) % shape.Length0;
        if (row >= rows || (otherZ * shape.Length1) + otherY < (z * shape.Length1) + y)
            return;
        T half = Op.Convert<float, T>(0.5f);
        for (int end = 0; end < 2 - (shape.Length2 % 2); end++)
        {
            int batch = row / shape.Length1 / shape.Length0, x = end * shape.Length2 / 2;
            T* own = shape.At(spectrum, batch, z, y, x), other = shape.At(spectrum, batch, otherZ, otherY, x);
            T real = (half * own[0]) + (half * other[0]), imaginary = (half * own[1]) - (half * other[1]);
            other[0] = own[0] = real;
            other[1] = -imaginary;
            own[1] = imaginary;
        }
    }

    public static void Scatter<T>(long first, long count, Pair<T, T>[] dense, T[] result, Shape shape, int conjugates)
    {
        int i = (int)first + Work.Thread, x = i % shape.Length2, rest = i / shape.Length2;
        if (i >= count || x >= shape.Stored2)
            return;
        T* cell = shape.At(result, rest / shape.Length1 / shape.Length0, rest / shape.Length1 % shape.Length0,
            rest % shape.Length1, x);
        Pair<T, T> value = Work.Start(dense)[i];
        cell[0] = value.First;
        if (shape.Parts == 2)
            cell[1] = conjugates != 0 ? -value.Second : value.Second;
    }

    public static void Roots<T>(long first, long n, Pair<T, T>[] roots)
    {
        long i = first + Work.Thread;
        if (i < n)
            Work.Start(roots)[i] = Turn<T>(2 * i, n);
    }

    /// <summary>A pass of Stockham's algorithm, which joins transforms of length <paramref name="done"/>.</summary>
    public static void Pass<T>(
        long first, long count, Pair<T, T>[] source, Pair<T, T>[] result, Pair<T, T>[] roots, int n, int inner,
        int done, int radix)
    {
        int i = (int)first + Work.Thread;
        if (i >= count)
            return;
        int place = i / inner % n, joined = done * radix, step = place % joined * (n / joined),
            apart = n / radix * inner;
        Pair<T, T>* term = Work.Start(source) + i + (((place / joined * done) + (place % done) - place) * inner);
        Pair<T, T> sum = *term;
        for (int r = 1, root = step; r < radix; r++, root -= root >= n - step ? n - step : -step)
        {
            Pair<T, T> product = Times(term[r * apart], Work.Start(roots)[root]);
            sum = new(sum.First + product.First, sum.Second + product.Second);
        }
        Work.Start(result)[i] = sum;
    }

    // Bluestein's algorithm makes a transform of any length a convolution, of a length m that is a power of two.

    public static void Pad<T>(long first, long count, Pair<T, T>[] source, Pair<T, T>[] padded, int n, int m, int inner)
    {
        int i = (int)first + Work.Thread, place = i % m, line = i / m;
        if (i < count)
            Work.Start(padded)[i] = place < n
                ? Times(Work.Start(source)[(((line / inner * n) + place) * inner) + (line % inner)], Chirp<T>(place, n))
                : default;
    }

    public static void Filter<T>(long first, long m, Pair<T, T>[] filter, int n)
    {
        long i = first + Work.Thread, distance = Work.Least(i, m - i);
        if (i < m)
            Work.Start(filter)[i] = distance < n ? Conjugate(Chirp<T>(distance, n)) : default;
    }

    public static void Multiply<T>(long first, long count, Pair<T, T>[] padded, Pair<T, T>[] filter, int m)
    {
        int i = (int)first + Work.Thread;
        if (i < count)
            Work.Start(padded)[i] = Conjugate(Times(Work.Start(padded)[i], Work.Start(filter)[i % m]));
    }

    public static void Crop<T>(
        long first, long count, Pair<T, T>[] padded, Pair<T, T>[] result, int n, int m, int inner)
    {
        int i = (int)first + Work.Thread, place = i / inner % n, line = (i / inner / n * inner) + (i % inner);
        if (i >= count)
            return;
        Pair<T, T> value = Times(Conjugate(Work.Start(padded)[(line * m) + place]), Chirp<T>(place, n));
        Work.Start(result)[i] = new(value.First / Op.Convert<int, T>(m), value.Second / Op.Convert<int, T>(m));
    }

    /// <summary>e to the -i pi numerator / denominator.</summary>
    static Pair<T, T> Turn<T>(long numerator, long denominator)
    {
        T angle = Op.Convert<long, T>(numerator > denominator ? numerator - (2 * denominator) : numerator)
            / Op.Convert<long, T>(denominator);
        return new(DeviceLib.CosPi(angle), -DeviceLib.SinPi(angle));
    }

    static Pair<T, T> Chirp<T>(long place, long n) => Turn<T>(place * place % (2 * n), n);

    static Pair<T, T> Conjugate<T>(Pair<T, T> x) => new(x.First, -x.Second);

    static Pair<T, T> Times<T>(Pair<T, T> x, Pair<T, T> y) =>
        new((x.First * y.First) - (x.Second * y.Second), (x.First * y.Second) + (x.Second * y.First));

    /// <summary>
    /// How a user's array lies. An element has one or two parts, and half a spectrum has shorter rows.
    /// </summary>
    internal readonly struct Shape
    {
        public readonly int Length0, Length1, Length2, Stored2, Parts, Stride, Distance;

        public T* At<T>(T[] array, long batch, long z, long y, long x) =>
            Work.Start(array) + (Parts * ((batch * Distance) + (Stride * ((((z * Length1) + y) * Stored2) + x))));
    }
}
