namespace Cilica.Tests;

public sealed class SignalTests
{
    // PoCL installs a handler that makes the processor step over such a division, on every thread.
    [Theory, EveryDevice]
    public void TheHostStillThrowsOnADivisionByZero(Device device)
    {
        int[] values = [7, 7];
        device.Launch(1, 1, ClearSecond, values);
        Assert.Throws<DivideByZeroException>(() => values[0] / values[1]);
    }

    private static void ClearSecond(int[] values) => values[1] = 0;
}
