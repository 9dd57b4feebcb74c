using CheckedKernels;
using Cudafy;
using Cudafy.Translator;

namespace Cilica.Tests;

/// <summary>Runs kernels from two assemblies that are both inside this program's one file.</summary>
internal static class Program
{
    private static int Main() =>
        Check("no assembly has a file", typeof(Program).Assembly.Location + typeof(Kernels).Assembly.Location == "")
        & Check("C# checks, and knows the line", Overflow() is { Kind: FaultKind.Overflow, Line: > 0 })
        & Check("Visual Basic wraps", NarrowInBasic(300) == 44)
        & Check("a saved module is current", SavedModuleIsCurrent())
            ? 0
            : 1;

    private static bool Check(string name, bool passed)
    {
        Console.WriteLine($"{(passed ? "ok" : "FAILED")}: {name}");
        return passed;
    }

    private static KernelFaultException? Overflow()
    {
        int[] values = [int.MaxValue];
        try
        {
            Device.Default.For(1, i => values[i] = checked(values[i] + 1));
            return null;
        }
        catch (KernelFaultException fault)
        {
            return fault;
        }
    }

    private static long NarrowInBasic(long value)
    {
        const int byteOfLong = 17;
        double[] reals = [0];
        long[] wholes = [value];
        var results = new long[1, 32];
        Device.Default.For(1, i => Kernels.Narrow(i, reals, wholes, results));
        return results[0, byteOfLong];
    }

    private static bool SavedModuleIsCurrent()
    {
        CudafyTranslator.Cudafy(typeof(Program)).Serialize();
        return CudafyModule.Deserialize().TryVerifyChecksums();
    }

    [Cudafy]
    private static void Clear(GThread thread, int[] values) => values[thread.threadIdx.x] = 0;
}
