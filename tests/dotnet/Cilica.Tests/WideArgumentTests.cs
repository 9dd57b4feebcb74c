namespace Cilica.Tests;

public sealed class WideArgumentTests
{
    [Theory, EveryDevice]
    public void BothHalvesOfAWideStructArriveInPlace(Device device)
    {
        var seen = new ulong[4];
        device.Launch(1, 1, Record, (byte)1, new Wide(0x0102030405060708, 0x8182838485868788), (short)4, seen);
        Assert.Equal([1, 0x0102030405060708, 0x8182838485868788, 4], seen);
    }

    private static void Record(byte before, Wide wide, short after, ulong[] seen) =>
        (seen[0], seen[1], seen[2], seen[3]) = (before, wide.Low, wide.High, (ulong)after);

    private readonly record struct Wide(ulong Low, ulong High);
}
