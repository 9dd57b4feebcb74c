using Cudafy.Host;

namespace Cudafy.Maths.FFT;

/// <summary>Fourier transforms of device arrays. As in cuFFT, an inverse one does not divide by its size.</summary>
public sealed class GPGPUFFT : IDisposable
{
    private readonly GPGPU gpu;

    private GPGPUFFT(GPGPU gpu) => this.gpu = gpu;

    /// <summary>Makes the library for a device of any kind.</summary>
    public static GPGPUFFT Create(GPGPU gpu) => new(Errors.NotNull(gpu, "device"));

    /// <summary>Plans a batch of transforms in one dimension.</summary>
    public FFTPlan1D Plan1D(eFFTType fftType, eDataType dataType, int nx, int batch = 1) =>
        new(gpu, fftType, dataType, nx, batch, []);

    /// <summary>Plans a batch with gaps: from one element to the next, and from one transform to the next.</summary>
    public FFTPlan1D Plan1D(
        eFFTType fftType, eDataType dataType, int nx, int batch, int istride, int idist, int ostride, int odist) =>
        new(gpu, fftType, dataType, nx, batch, [istride, idist, ostride, odist]);

    /// <summary>Plans a batch of transforms in two dimensions, the outer one first.</summary>
    public FFTPlan2D Plan2D(eFFTType fftType, eDataType dataType, int nx, int ny, int batch = 1) =>
        new(gpu, fftType, dataType, [nx, ny], batch);

    /// <summary>Plans a batch of transforms in three dimensions, the outermost first.</summary>
    public FFTPlan3D Plan3D(eFFTType fftType, eDataType dataType, int nx, int ny, int nz, int batch = 1) =>
        new(gpu, fftType, dataType, [nx, ny, nz], batch);

#pragma warning disable CA1822 // Programs call these on an object.
    /// <inheritdoc cref="FFTPlan.Execute{T, U}(T[], U[], bool)"/>
    public void Execute<T, U>(FFTPlan plan, T[] input, U[] output, bool inverse = false) =>
        Given(plan).Execute(input, output, inverse);

    /// <inheritdoc cref="FFTPlan.Execute{T, U}(T[], U[], bool)"/>
    public void Execute<T, U>(FFTPlan plan, T[,] input, U[,] output, bool inverse = false) =>
        Given(plan).Execute(input, output, inverse);

    /// <inheritdoc cref="FFTPlan.Execute{T, U}(T[], U[], bool)"/>
    public void Execute<T, U>(FFTPlan plan, T[,,] input, U[,,] output, bool inverse = false) =>
        Given(plan).Execute(input, output, inverse);

    /// <inheritdoc cref="FFTPlan.SetStream"/>
    public void SetStream(FFTPlan plan, int streamId) => Given(plan).SetStream(streamId);

    /// <inheritdoc cref="FFTPlan.SetCompatibilityMode"/>
    public void SetCompatibilityMode(FFTPlan plan, eCompatibilityMode mode) => Given(plan).SetCompatibilityMode(mode);

    /// <inheritdoc cref="FFTPlan.Dispose"/>
    public void Remove(FFTPlan plan) => Given(plan).Dispose();

    /// <inheritdoc cref="FFTPlan.Dispose"/>
    public void RemoveAll() { }
#pragma warning restore CA1822

    /// <inheritdoc cref="FFTPlan.Dispose"/>
    public void Dispose() { }

    private static FFTPlan Given(FFTPlan plan) => Errors.NotNull(plan, "plan");
}
