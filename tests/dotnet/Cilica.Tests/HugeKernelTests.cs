namespace Cilica.Tests;

/// <summary>Past 2,500 basic blocks, CUDA and the CPU device compile a kernel with a lighter pipeline.</summary>
public sealed class HugeKernelTests
{
    private interface IWalk
    {
        static abstract int From(int[] links, int at, ref float sum);
    }

    public static TheoryData<Device> Devices => [.. Device.All.Where(device => device.Kind != DeviceKind.OpenCL)];

    [Theory, MemberData(nameof(Devices))]
    public void ResultsAndFaultsAreTheSame(Device device)
    {
        int[] links = [.. Enumerable.Range(0, 97).Select(i => (31 * i + 5) % 97)];
        var sums = new float[links.Length];
        void Run() => device.For(sums.Length, i => sums[i] = Walk(links, i));

        Run();
        Assert.Equal(Enumerable.Range(0, links.Length).Select(i => Walk(links, i)), sums);
        links[40] = 97;
        Assert.Equal(97, Assert.Throws<KernelFaultException>(Run).Index);
    }

    // 3,125 steps, each with an index check.
    private static float Walk(int[] links, int start)
    {
        float sum = 0;
        return Five<Five<Five<Five<Five<Step>>>>>.From(links, start, ref sum) + sum;
    }

    private struct Step : IWalk
    {
        public static int From(int[] links, int at, ref float sum)
        {
            sum = sum * 0.75f + at;
            return links[sum < 0 ? 0 : at];
        }
    }

    private struct Five<T> : IWalk where T : IWalk
    {
        public static int From(int[] links, int at, ref float sum) => T.From(
            links, T.From(links, T.From(links, T.From(links, T.From(links, at, ref sum), ref sum), ref sum), ref sum),
            ref sum);
    }
}
