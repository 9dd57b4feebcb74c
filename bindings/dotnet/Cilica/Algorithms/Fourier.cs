using static Cilica.Interop.cilica_fft_kind;

namespace Cilica;

/// <summary>
/// Discrete Fourier transforms of any length, by the device's usual library or else by our own kernels.
/// </summary>
/// <remarks>
/// A complex number is a struct of two <see cref="float"/> or two <see cref="double"/>. The input of a forward
/// transform, or the output of an inverse one, may be real: the spectrum then has n / 2 + 1 in place of the last length
/// n. <see cref="Device.LastMathLibrary"/> says what ran.
/// </remarks>
public static class Fourier
{
    /// <summary>Transforms a signal into its spectrum, which may be the same array.</summary>
    /// <remarks>
    /// With lengths, outermost first, the arrays hold a batch of transforms of that shape, one after another. Without,
    /// they hold one.
    /// </remarks>
    public static void Forward<TSignal, TComplex>(
        DeviceArray<TSignal> signal, DeviceArray<TComplex> spectrum, int[]? lengths = null, Launcher? stream = null)
        where TSignal : struct where TComplex : struct => Run(signal, spectrum, false, lengths, stream);

    /// <summary>Transforms a signal of two dimensions.</summary>
    public static void Forward<TSignal, TComplex>(
        DeviceArray2D<TSignal> signal, DeviceArray2D<TComplex> spectrum, Launcher? stream = null)
        where TSignal : struct where TComplex : struct => Run(signal, spectrum, false, null, stream);

    /// <summary>Transforms a signal of three dimensions.</summary>
    public static void Forward<TSignal, TComplex>(
        DeviceArray3D<TSignal> signal, DeviceArray3D<TComplex> spectrum, Launcher? stream = null)
        where TSignal : struct where TComplex : struct => Run(signal, spectrum, false, null, stream);

    /// <summary>Undoes a forward transform, and so divides by the number of points.</summary>
    /// <inheritdoc cref="Forward{TSignal, TComplex}(DeviceArray{TSignal}, DeviceArray{TComplex}, int[], Launcher)"/>
    public static void Inverse<TComplex, TSignal>(
        DeviceArray<TComplex> spectrum, DeviceArray<TSignal> signal, int[]? lengths = null, Launcher? stream = null)
        where TSignal : struct where TComplex : struct => Run(signal, spectrum, true, lengths, stream);

    /// <summary>Undoes a forward transform of two dimensions.</summary>
    public static void Inverse<TComplex, TSignal>(
        DeviceArray2D<TComplex> spectrum, DeviceArray2D<TSignal> signal, Launcher? stream = null)
        where TSignal : struct where TComplex : struct => Run(signal, spectrum, true, null, stream);

    /// <summary>Undoes a forward transform of three dimensions.</summary>
    public static void Inverse<TComplex, TSignal>(
        DeviceArray3D<TComplex> spectrum, DeviceArray3D<TSignal> signal, Launcher? stream = null)
        where TSignal : struct where TComplex : struct => Run(signal, spectrum, true, null, stream);

    private static void Run(
        IDeviceArray signal, IDeviceArray spectrum, bool isInverse, int[]? lengths, Launcher? stream)
    {
        DeviceMemory points = Require.NotNull(signal, nameof(signal)).Memory;
        DeviceMemory waves = Require.NotNull(spectrum, nameof(spectrum)).Memory;
        string letters = $"{MathLibrary.LetterOf(points.Layout.Type)}{MathLibrary.LetterOf(waves.Layout.Type)}";
        if (letters is not ("sc" or "cc" or "dz" or "zz"))
            throw new ArgumentException("The spectrum must be complex, and of the same precision as the signal.");
        bool isReal = letters[0] != letters[1];

        lengths ??= [.. Enumerable.Range(0, points.Shape.Rank).Select(points.Shape.GetLength)];
        long each = lengths.Aggregate(1L, (product, length) => Math.Min(product * Math.Max(length, 1), int.MaxValue));
        long batch = points.Shape.Count / each, last = Math.Max(lengths.LastOrDefault(), 1);
        long kept = isReal ? (last / 2) + 1 : last;
        bool isAlike = Enumerable.Range(0, waves.Shape.Rank - 1).All(i => waves.Shape.GetLength(i) == lengths[i]);
        if (batch is 0 or > int.MaxValue || batch * each != points.Shape.Count
            || waves.Shape.Count != points.Shape.Count / last * kept || !isAlike)
        {
            throw new ArgumentException(
                $"A signal of {points.Shape} and a spectrum of {waves.Shape} do not hold whole transforms of "
                + $"{string.Join(" x ", lengths)} points. The spectrum's last length is {kept}.");
        }

        var how = new cilica_fft_descriptor
        {
            kind = isInverse
                ? isReal ? CILICA_FFT_TO_REAL : CILICA_FFT_INVERSE
                : isReal ? CILICA_FFT_FROM_REAL : CILICA_FFT_FORWARD,
            type = Layout.CodeOf(letters[1] == 'c' ? typeof(float) : typeof(double)),
            flags = isInverse ? (uint)cilica_fft_flag.CILICA_FFT_DIVIDE_BY_POINTS : 0,
            batch = (uint)batch,
        };
        MathLibrary.Fft(how, lengths, isInverse ? waves : points, isInverse ? points : waves, stream);
    }
}
