namespace Cilica.Tests;

public sealed class VisualBasicNumberTests
{
    [Theory, EveryDevice(NotEmulatorBecause = "Only translation strips the checks.")]
    public void StrippedChecksGiveWhatRemoveIntegerChecksGives(Device device)
    {
        double[] reals = [2.5, -1, -129.5, 300, 70000.5, 3e9, -3e9, 1e19, -1e30, double.NaN];
        long[] wholes = [0, -1, 128, -129, 65536, int.MinValue, 1L << 31, uint.MaxValue, long.MaxValue, long.MinValue];
        long[,] expected = new long[reals.Length, 32], actual = new long[reals.Length, 32];
        for (int i = 0; i < reals.Length; i++)
            UncheckedKernels.Kernels.Narrow(i, reals, wholes, expected);

        device.Launch(1, reals.Length, Kernel.From(CheckedKernels.Kernels.NarrowAll), reals, wholes, actual);
        Assert.Equal(expected.Cast<long>(), actual.Cast<long>());
        Assert.Throws<OverflowException>(() => CheckedKernels.Kernels.Narrow(3, reals, wholes, actual));
    }

    [Fact]
    public void SinglesNeedNoDoubles()
    {
        Assert.DoesNotMatch(@"(?<!ANY\()\bdouble\b", Kernel.From(CheckedKernels.Kernels.SinglesOnly).GetOpenCLSource());
        Assert.Matches(@"(?<!ANY\()\bdouble\b", Kernel.From(CheckedKernels.Kernels.NarrowAll).GetOpenCLSource());
    }
}
