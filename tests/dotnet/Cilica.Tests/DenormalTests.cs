namespace Cilica.Tests;

public sealed class DenormalTests
{
    [Theory, EveryDevice]
    public void AnAtomicAdditionGivesWhatAPlainOneDoes(Device device)
    {
        float[] edges = [0f, -0f, float.Epsilon, -1e-40f, 1.2e-38f, -1.1e-38f, 7e-31f, 8e-31f, -8e-31f, 1f];
        float[] before = [.. edges.SelectMany(cell => edges.Select(_ => cell))];
        float[] addends = [.. edges.SelectMany(_ => edges)], cells = [.. before], old = new float[cells.Length];

        device.For(cells.Length, i => old[i] = Atomic.Add(ref cells[i], addends[i]));
        Assert.Equal(Bits(before.Zip(addends, (cell, addend) => cell + addend)), Bits(cells));
        Assert.Equal(Bits(before), Bits(old));
    }

    private static IEnumerable<int> Bits(IEnumerable<float> values) => values.Select(BitConverter.SingleToInt32Bits);
}
