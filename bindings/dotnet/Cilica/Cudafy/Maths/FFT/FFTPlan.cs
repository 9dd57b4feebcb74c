using Cilica;
using Cudafy.Host;
using static Cilica.Interop.cilica_fft_kind;

namespace Cudafy.Maths.FFT;

/// <summary>The shape of a batch of transforms.</summary>
public abstract class FFTPlan : IDisposable
{
    private readonly GPGPU gpu;
    private readonly eFFTType type;
    private readonly cilica_fft_descriptor shape;
    private int stream;
    private bool pads = true;

    private protected FFTPlan(GPGPU gpu, eFFTType type, eDataType precision, int[] sizes, int batch, int[] steps)
    {
        if (sizes.Concat(steps).Concat([batch]).Min() < 1 || (uint)type > (uint)eFFTType.Complex2Complex)
            throw new CudafyMathException("A plan needs a known type, and sizes, steps and a batch of at least 1.");
        this.gpu = gpu;
        this.type = type;
        Sizes = sizes;
        shape = new cilica_fft_descriptor
        {
            type = Layout.CodeOf(precision == eDataType.Single ? typeof(float) : typeof(double)),
            batch = (uint)batch,
            input_stride = (uint)steps.ElementAtOrDefault(0),
            input_distance = (uint)steps.ElementAtOrDefault(1),
            output_stride = (uint)steps.ElementAtOrDefault(2),
            output_distance = (uint)steps.ElementAtOrDefault(3),
        };
    }

    /// <summary>The number of transforms.</summary>
    public int BatchSize => (int)shape.batch;

    /// <summary>The number of points in each.</summary>
    public int Length => Sizes.Aggregate((product, size) => checked(product * size));

    private protected int[] Sizes { get; }

    /// <summary>Queues the transforms. Only those from complex to complex heed <c>inverse</c>.</summary>
    public void Execute<T, U>(T[] input, U[] output, bool inverse = false) => Run(input, output, inverse);

    /// <inheritdoc cref="Execute{T, U}(T[], U[], bool)"/>
    public void Execute<T, U>(T[,] input, U[,] output, bool inverse = false) => Run(input, output, inverse);

    /// <inheritdoc cref="Execute{T, U}(T[], U[], bool)"/>
    public void Execute<T, U>(T[,,] input, U[,,] output, bool inverse = false) => Run(input, output, inverse);

    /// <summary>Chooses the stream for later transforms.</summary>
    public void SetStream(int streamId) => stream = streamId;

    /// <summary>Chooses how a real transform in place lies. By default it is padded.</summary>
    public void SetCompatibilityMode(eCompatibilityMode mode) =>
        pads = mode is eCompatibilityMode.FFTW_Padding or eCompatibilityMode.FFTW_All;

    /// <summary>Does nothing: the device keeps what its library has planned.</summary>
    public void Dispose() => GC.SuppressFinalize(this);

    private void Run(Array input, Array output, bool inverse)
    {
        DeviceMemory from = GPGPU.MemoryOf(input), to = GPGPU.MemoryOf(output);
        cilica_fft_descriptor how = shape;
        how.kind = type switch
        {
            eFFTType.Real2Complex => CILICA_FFT_FROM_REAL,
            eFFTType.Complex2Real => CILICA_FFT_TO_REAL,
            _ => inverse ? CILICA_FFT_INVERSE : CILICA_FFT_FORWARD,
        };
        bool isInPlace = from.Buffer == to.Buffer && from.ByteOffset == to.ByteOffset;
        if (isInPlace && pads && type != eFFTType.Complex2Complex && how.input_distance == 0)
        {
            if (Sizes.Length > 1)
                throw new CudafyMathException("A padded real transform in place has one dimension. Use two arrays.");
            uint padded = 2 * (((uint)Sizes[0] / 2) + 1);
            how.input_distance = type == eFFTType.Real2Complex ? padded : 0;
            how.output_distance = type == eFFTType.Complex2Real ? padded : 0;
        }
        MathsCall.Guard(() => MathLibrary.Fft(how, Sizes, from, to, gpu.StreamOf(stream)));
    }
}

/// <summary>A plan in one dimension.</summary>
public sealed class FFTPlan1D : FFTPlan
{
    internal FFTPlan1D(GPGPU gpu, eFFTType type, eDataType precision, int size, int batch, int[] steps)
        : base(gpu, type, precision, [size], batch, steps) { }

    /// <summary>The number of points.</summary>
    public int XSize => Sizes[0];
}

/// <summary>A plan in two dimensions.</summary>
public class FFTPlan2D : FFTPlan
{
    internal FFTPlan2D(GPGPU gpu, eFFTType type, eDataType precision, int[] sizes, int batch)
        : base(gpu, type, precision, sizes, batch, []) { }

    /// <summary>The outermost size.</summary>
    public int XSize => Sizes[0];

    /// <summary>The second size.</summary>
    public int YSize => Sizes[1];
}

/// <summary>A plan in three dimensions.</summary>
public sealed class FFTPlan3D : FFTPlan2D
{
    internal FFTPlan3D(GPGPU gpu, eFFTType type, eDataType precision, int[] sizes, int batch)
        : base(gpu, type, precision, sizes, batch) { }

    /// <summary>The innermost size.</summary>
    public int ZSize => Sizes[2];
}
