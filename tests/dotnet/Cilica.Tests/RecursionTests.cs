namespace Cilica.Tests;

/// <summary>Recursion that is not a tail call: OpenCL refuses it, and the other devices limit its depth.</summary>
public sealed class RecursionTests
{
    private static readonly int[] Weights = [3, 5, 7];

    [Theory, EveryDevice]
    public void MutualRecursionSeesStaticsAndItsOwnArrays(Device device)
    {
        var results = new int[12];
        if (Runs(device, () => device.Launch(3, 4, Mutual, results)))
            Assert.Equal(Enumerable.Range(0, 12).Select(n => Even(n, [n, 1])), results);
    }

    [Theory, EveryDevice]
    public void RecursiveLambdasSeeTheirThread(Device device)
    {
        var results = new int[6];
        if (Runs(device, () => device.Launch(2, 3, Lambda, results)))
            Assert.Equal([0, 1, 4, 18, 96, 600], results);
    }

    [Theory, EveryDevice]
    public void FaultsLeaveEveryLevel(Device device)
    {
        int[] next = [1, 2, 9];
        Runs(device, () => ExpectFault(FaultKind.IndexOutOfRange, () => device.Launch(1, 1, Follow, next)));
    }

    [Theory, EveryDevice(NotEmulatorBecause = "Only translation limits the depth.")]
    public void EndlessRecursionFaults(Device device)
    {
        int[] cycle = [1, 2, 1];
        if (!Runs(device, () => ExpectFault(FaultKind.Recursion, () => device.Launch(1, 1, Follow, cycle))))
            return;
        int[] chain = [1, 2, -1];
        device.Launch(1, 1, Follow, chain);
        Assert.Equal(Walk([1, 2, -1], 0), chain[0]);
    }

    private static bool Runs(Device device, Action launch)
    {
        if (device.Kind != DeviceKind.OpenCL)
        {
            launch();
            return true;
        }
        Assert.Contains("CIL015", Assert.Throws<KernelTranslationException>(launch).Message, StringComparison.Ordinal);
        return false;
    }

    private static void ExpectFault(FaultKind kind, Action launch)
    {
        try
        {
            launch();
        }
        catch (KernelFaultException fault)
        {
            Assert.Equal(kind, fault.Kind);
            return;
        }
        Assert.Fail("The kernel did not fault.");
    }

    private static void Mutual(int[] results) => results[Grid.Index.X] = Even(Grid.Index.X, [Grid.Index.X, 1]);

    private static int Even(int n, ReadOnlySpan<int> outer)
    {
        int[] own = [outer[1] + Weights[n % 3], outer[0]];
        return n == 0 ? own[0] : (Odd(n - 1, own) * 3) ^ own[n & 1];
    }

    private static int Odd(int n, ReadOnlySpan<int> outer) => n == 0 ? outer[1] : outer[0] - Even(n - 1, outer);

    private static void Lambda(int[] results)
    {
        Func<int, int>? factorial = null;
        factorial = n => n == 0 ? Grid.Index.X : n * factorial!(n - 1) % 1000;
        results[Grid.Index.X] = factorial(Grid.Index.X);
    }

    private static void Follow(int[] next) => next[0] = Walk(next, 0);

    private static int Walk(int[] next, int at) => at < 0 ? 1 : (Walk(next, next[at]) * 3) ^ at;
}
