using Cilica;
using Cudafy.Host;
using Cudafy.Maths.BLAS.Types;

namespace Cudafy.Maths.BLAS;

/// <summary>BLAS on device arrays. Matrices are column-major, and a size of 0 stands for the natural one.</summary>
public sealed partial class GPGPUBLAS : IDisposable
{
    private readonly GPGPU gpu;

    private GPGPUBLAS(GPGPU gpu) => this.gpu = gpu;

    /// <summary>Makes the library for a device of any kind.</summary>
    public static GPGPUBLAS Create(GPGPU gpu) => new(Errors.NotNull(gpu, "device"));

    /// <summary>Does nothing: the device holds all that there is to free.</summary>
    public void Dispose() { }

    private static char LetterOf<T>()
    {
        char letter = ' ';
        MathsCall.Guard(() => letter = MathLibrary.LetterOf(typeof(T)));
        return letter;
    }

    private static DeviceMemory At(Array devArray, int start = 0) => MathsCall.Part(devArray, start);

    private static int Or(int given, int natural) => given != 0 ? given : Math.Max(natural, 1);

    private static object Native(object argument) => argument switch
    {
        cublasOperation option => Letter("NTC", (int)option),
        cublasFillMode option => Letter("LU", (int)option),
        cublasSideMode option => Letter("LR", (int)option),
        cublasDiagType option => Letter("NU", (int)option),
        _ => argument,
    };

    private static char Letter(string letters, int option) => letters.ElementAtOrDefault(option);

    private void Call(string routine, params object[] arguments) =>
        MathsCall.Guard(() => MathLibrary.Blas(gpu.Device, null, routine, [.. arguments.Select(Native)]));

    private void Call<T>(string family, params object[] arguments) => Call(LetterOf<T>() + family, arguments);

    private T Function<T>(string routine, params object[] arguments) where T : struct
    {
        var result = new T[1];
        Call(routine, [.. arguments, result]);
        return result[0];
    }
}
