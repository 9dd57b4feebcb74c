using Cilica;
using Cudafy.Host;

namespace Cudafy;

/// <summary>Rethrows the errors of the Cilica API as those that CUDAfy programs catch.</summary>
internal static class Errors
{
    public static bool NeedsConversion(Exception error) =>
        error is CilicaException or ArgumentException or InvalidOperationException;

    public static CudafyException Convert(Exception error) => error switch
    {
        KernelTranslationException => new CudafyLanguageException(error.Message, error),
        KernelCompileException => new CudafyCompileException(error.Message, error),
        _ => new CudafyHostException(error.Message, error),
    };

    public static T Guard<T>(Func<T> call)
    {
        try
        {
            return call();
        }
        catch (Exception error) when (NeedsConversion(error))
        {
            throw Convert(error);
        }
    }

    public static void Guard(Action call) => Guard(() =>
    {
        call();
        return 0;
    });

    public static T NotNull<T>(T? value, string what) where T : class =>
        value ?? throw new CudafyHostException($"The {what} is null.");
}
