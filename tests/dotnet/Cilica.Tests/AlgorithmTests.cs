using System.Numerics;
using System.Runtime.InteropServices;

namespace Cilica.Tests;

/// <summary>Reductions, scans, sorts, selections and histograms, against LINQ.</summary>
public sealed class AlgorithmTests
{
    private static readonly int[] Sizes = [1, 2, 33, 1024, 4097, 300_007];

    [Theory, EveryDevice]
    public void EveryPrimitiveTypeFoldsAndSorts(Device device)
    {
        Check<sbyte>(device);
        Check<byte>(device);
        Check<short>(device);
        Check<char>(device);
        Check<int>(device);
        Check<uint>(device);
        Check<long>(device);
        Check<ulong>(device);
        Check<float>(device);
        Check<double>(device);

        static void Check<T>(Device device) where T : struct, INumber<T>
        {
            foreach (int size in Sizes)
            {
                T[] all = RandomBits<T>(size + 1), host = all[1..];
                using DeviceArray<T> whole = device.Upload(all);
                DeviceArray<T> array = whole.Slice(1);
                Assert.Equal(host.Min(), array.Min());
                Assert.Equal(host.Max(), array.Max());
                Assert.Equal(host.Index().MinBy(each => each.Item).Index, array.ArgMin());
                Assert.Equal(host.Index().MaxBy(each => each.Item).Index, array.ArgMax());
                array.Sort();
                AssertSameBits([all[0], .. host.OrderBy(x => x)], whole.ToArray());
            }
        }
    }

    [Theory, EveryDevice]
    public void NaNIsLeastAndZerosKeepTheirOrder(Device device)
    {
        float[] host = [0f, 1f, float.NaN, -0f, float.NegativeInfinity, 0f, -float.NaN, -0f];
        using DeviceArray<float> array = device.Upload(host);
        Assert.Equal((host.Min(), host.Max()), (array.Min(), array.Max()));
        array.Sort(descending: true);
        AssertSameBits([.. host.OrderDescending()], array.ToArray());
    }

    [Theory, EveryDevice]
    public void SumsOfIntegersAreExactOrThrow(Device device)
    {
        int[] host = RandomBits<int>(200_003);
        using DeviceArray<int> array = device.Upload(host), halves = device.Upload([int.MaxValue, 1, -2]);
        Assert.Equal(host.Sum(x => (long)x), array.Sum(x => (long)x));
        Assert.Equal(host.Count(x => x % 3 == 0), array.Count(x => x % 3 == 0));
        Assert.Equal(int.MaxValue - 1, halves.Sum());
        Assert.Throws<OverflowException>(() => halves.Slice(0, 2).Sum());
        Assert.Throws<OverflowException>(() => halves.Sum(x => ulong.MaxValue / 2));
        Assert.Throws<OverflowException>(() => halves.Sum(x => long.MinValue / 2));
        Assert.Equal(ulong.MaxValue, halves.Sum(x => ulong.MaxValue / 3));
    }

    [Theory, EveryDevice]
    public void SumsOfFloatsRepeatAndDoNotDrift(Device device)
    {
        float[] host = [.. RandomBits<ushort>(3_000_001).Select(x => x / 65536f)];
        using DeviceArray<float> array = device.Upload(host);
        Assert.Equal(1, array.Sum() / host.Sum(), 1e-6);
        Assert.Single(Enumerable.Range(0, 4).Select(_ => array.Sum()).Distinct());
    }

    [Theory, EveryDevice]
    public void AFunctionThatDoesNotCommuteIsAppliedInOrder(Device device)
    {
        var seed = new Line(3, 4);
        foreach (int size in Sizes)
        {
            Line[] host = [.. RandomBits<Line>(size).Select(line => line with { Slope = line.Slope | 1 })];
            using DeviceArray<Line> array = device.Upload(host);
            Assert.Equal(host.Aggregate(Line.Then), array.Reduce(Line.Then));
            Assert.Equal(host.Aggregate(seed, Line.Then), array.Reduce(seed, Line.Then));
            using DeviceArray<Line> inclusive = array.InclusiveScan(Line.Then);
            using DeviceArray<Line> exclusive = array.ExclusiveScan(seed, Line.Then);
            AssertSameBits(Running(host, new Line(1, 0), Line.Then)[1..], inclusive.ToArray());
            AssertSameBits(Running(host, seed, Line.Then)[..^1], exclusive.ToArray());
        }
    }

    [Theory, EveryDevice]
    public void ScansAndSelections(Device device)
    {
        foreach (int size in Sizes.Prepend(0))
        {
            int[] host = RandomBits<int>(size), sums = Running(host, 0, (a, b) => a + b);
            using DeviceArray<int> array = device.Upload(host), inclusive = array.InclusiveScan();
            using DeviceArray<int> exclusive = array.ExclusiveScan(), chosen = array.Where(x => x % 5 == size % 5);
            AssertSameBits(sums[1..], inclusive.ToArray());
            AssertSameBits(sums[..^1], exclusive.ToArray());
            AssertSameBits([.. host.Where(x => x % 5 == size % 5)], chosen.ToArray());
        }
    }

    [Theory, EveryDevice]
    public void FunctionsMayCaptureOrComeFromTheClassLibrary(Device device)
    {
        byte[] host = RandomBits<byte>(5000);
        int[] table = RandomBits<int>(256);
        using DeviceArray<byte> array = device.Upload(host);
        using DeviceArray<int> onDevice = device.Upload(table);
        for (int shift = 0; shift < 3; shift++)
        {
            int expected = host.Max(x => table[x] >> shift);
            Assert.Equal(expected, array.Max(x => table[x] >> shift));
            Assert.Equal(expected, array.Reduce(int.MinValue, Math.Max, x => onDevice[x] >> shift));
        }
        Assert.Throws<KernelFaultException>(() => array.Sort(x => table[x + 1]));
        Assert.Equal(host, array.ToArray());
        Assert.Throws<KernelTranslationException>(() => array.Sum(x => table[x]++));
    }

    [Theory, EveryDevice]
    public void SortsByKeyAreStable(Device device)
    {
        Line[] host = RandomBits<Line>(50_001);
        using DeviceArray<Line> byFunction = device.Upload(host), byArray = device.Upload(host);
        using DeviceArray<short> keys = device.Upload(host.Select(line => (short)line.Offset).ToArray());
        byFunction.Sort(line => line.Slope % 100, descending: true);
        keys.Sort(byArray);
        AssertSameBits([.. host.OrderByDescending(line => line.Slope % 100)], byFunction.ToArray());
        AssertSameBits([.. host.OrderBy(line => (short)line.Offset)], byArray.ToArray());
        Assert.Contains("no order", Assert.Throws<ArgumentException>(() => byArray.Sort()).Message);
    }

    [Theory, EveryDevice]
    public void Histograms(Device device)
    {
        sbyte[] host = RandomBits<sbyte>(100_001);
        using DeviceArray<sbyte> array = device.Upload(host);
        long[] Counts(int bins, Func<sbyte, int> binOf) =>
            [.. Enumerable.Range(0, bins).Select(bin => host.LongCount(x => binOf(x) == bin))];
        Assert.Equal(Counts(100, x => x), array.Histogram(100).ToArray());
        Assert.Equal(Counts(7, x => x & 7), array.Histogram(7, x => x & 7).ToArray());
        Assert.Equal(Counts(4, x => x < -8 ? -1 : x == 8 ? 3 : (x + 8) / 4), array.Histogram(4, -8, 8).ToArray());
        Assert.Throws<ArgumentException>(() => array.Histogram([1, double.NaN]));
    }

    [Theory, EveryDevice]
    public void EmptyArrays(Device device)
    {
        using DeviceArray<double> empty = device.Allocate<double>(0);
        Assert.Equal((0.0, 7.0), (empty.Sum(), empty.Reduce(7, Math.Max)));
        Assert.Throws<InvalidOperationException>(() => empty.ArgMax());
        empty.Sort();
        Assert.Equal([0, 0], empty.Histogram(2, 0, 1).ToArray());
    }

    [Fact]
    public void AnArrayMayHaveMoreElementsThanAnIntCounts()
    {
        const long Length = (1L << 31) + 1025;
        Device device = Device.Default;
        Assert.SkipUnless(Environment.Is64BitProcess && device.FreeMemoryBytes > 2 * Length, "It needs 4 GB.");
        Assert.SkipWhen(device.Kind == DeviceKind.OpenCL, "OpenCL drivers limit the size of one array.");
        using DeviceArray<byte> array = device.Allocate<byte>(Length);
        array.Slice(Length - 3, 3).CopyFrom([5, 9, 0]);
        Assert.Equal((14, Length - 2), (array.Sum(), array.ArgMax()));
        Assert.Equal([5, 9], array.Where(x => x != 0).ToArray());
    }

    [Theory, EveryDevice]
    public void WarpsAndBlocksFoldTheThreadsThatAreLeft(Device device)
    {
        int[] values = [.. RandomBits<byte>(100).Select((x, i) => i is >= 32 and < 64 ? 0 : (int)x)];
        int[,] results = new int[4, 100];
        device.Launch(1, 100, FoldInTeams, values, results);
        int[] left = [.. Enumerable.Range(0, 100).Where(i => values[i] % 5 != 0)];
        foreach (int i in left)
        {
            Assert.Equal(left.Where(j => j / 32 == i / 32).Max(j => values[j]), results[0, i]);
            Assert.Equal(7 + left.Where(j => j / 32 == i / 32 && j < i).Sum(j => values[j]), results[1, i]);
            Assert.Equal(left.Sum(j => values[j]), results[2, i]);
            Assert.Equal(left.Where(j => j < i).Select(j => values[j]).LastOrDefault(-1), results[3, i]);
        }
    }

    [Theory, EveryDevice]
    public void AGraphReplaysLaunchesAndAlgorithms(Device device)
    {
        using DeviceArray<int> array = device.Allocate<int>(5000);
        using DeviceGraph graph = device.CreateGraph();
        graph.For(array.Length, i => array[i] = -array[i]);
        array.Sort(stream: graph);
        for (int size = 5000; size < 5003; size++)
        {
            int[] host = RandomBits<int>(size)[..5000];
            array.CopyFrom(host);
            device.Replay(graph);
            Assert.Equal(host.Select(x => -x).Order(), array.ToArray());
        }
    }

    private static void FoldInTeams(int[] values, int[,] results)
    {
        int i = Block.ThreadIndex.X;
        if (values[i] % 5 == 0)
            return;
        results[0, i] = Warp.Reduce(values[i], Math.Max);
        results[1, i] = Warp.ExclusiveScan(values[i], 7, (a, b) => a + b);
        results[2, i] = Block.Sum(values[i]);
        results[3, i] = Block.ExclusiveScan(values[i], -1, (_, later) => later);
    }

    private static T[] RandomBits<T>(int count) where T : struct
    {
        var values = new T[count];
        new Random(count).NextBytes(MemoryMarshal.AsBytes(values.AsSpan()));
        return values;
    }

    private static T[] Running<T>(T[] values, T seed, Func<T, T, T> combine) =>
        [seed, .. values.Select(value => seed = combine(seed, value))];

    private static void AssertSameBits<T>(T[] expected, T[] found) where T : struct =>
        Assert.Equal(MemoryMarshal.AsBytes(expected.AsSpan()), MemoryMarshal.AsBytes(found.AsSpan()));

    private readonly record struct Line(int Slope, int Offset)
    {
        public static Line Then(Line a, Line b) => new(a.Slope * b.Slope, (a.Offset * b.Slope) + b.Offset);
    }
}
