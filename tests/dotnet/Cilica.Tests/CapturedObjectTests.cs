namespace Cilica.Tests;

/// <summary>Loops over delegates, virtual methods and jagged arrays, each against the same lambda run by .NET.</summary>
public sealed class CapturedObjectTests
{
    private const int Count = 70;

    private interface IShape
    {
        int At(int x);

        int Twice(int x) => 2 * At(x);
    }

    [Theory, EveryDevice]
    public void EachCallSeesTheDelegateThatIsThereNow(Device device)
    {
        int offset = 3;
        int[] table = [5, 6, 7];
        Func<int, int>? recursive = null;
        recursive = x => x < 10 ? x : recursive!(x / 10);
        Func<int, int>[] functions =
        [
            x => x + offset, x => table[x % 3], static x => -x, Math.Abs, Square, Identity<int>, new Line(4).At,
            Compose(Compose(x => x * offset, Square), Compose(Math.Abs, x => x - 1)), new Steep(2).At, recursive,
        ];
        foreach (Func<int, int> function in functions.Concat(functions))
        {
            offset++;
            AssertSame(device, function);
        }

        static Func<int, int> Compose(Func<int, int> f, Func<int, int> g) => x => f(g(x));
    }

    [Theory, EveryDevice]
    public void ALambdaMayShareItsClosureWithTheBody(Device device)
    {
        int total = 0, scale = 2;
        Func<int, int> scaled = x => x * scale;
        Action<int> add = x => Interlocked.Add(ref total, scaled(x));
        Func<int, int>? absent = null;
        device.For(10, i => add(absent?.Invoke(i) ?? i));
        Assert.Equal(90, total);
        (scale, absent) = (3, x => 1);
        device.For(10, i => add(absent?.Invoke(i) ?? i));
        Assert.Equal(120, total);
    }

    [Theory, EveryDevice]
    public void VirtualCallsRunTheObjectsOwnMethod(Device device)
    {
        Line[] lines = [new Line(3), new Steep(4), new Hiding(5), new BelowHiding(6), new Relisting(7), new Line(8)];
        foreach (Line line in lines)
        {
            Line other = new Steep(9);
            IShape shape = line, sum = new Sum(line, new Sum(other, null));
            AssertSame(device, x => line.At(x) + 100 * shape.Twice(x));
            AssertSame(device, x => (x % 3 == 0 ? line : other).At(x) + sum.At(x));
            AssertSame(device, x => line.Map<long>(x) + Apply(line.At, x));
            Assert.Equal(Enumerable.Range(0, Count).Select(line.At), line.Tabulate(device));
        }

        static int Apply(Func<int, int> function, int x) => function(x);
    }

    [Fact]
    public void WhatCannotBeToldIsRefusedAndNeverGuessed()
    {
        var result = new int[2];
        Line line = new(1);
        Steep steep = new(1);
#pragma warning disable CA1859 // The interface is what is refused.
        IReadOnlyList<int> list = result;
#pragma warning restore CA1859
        Func<int, int> several = Square;
        several += Square;
        var loop = new Sum(line, null);
        loop.Second = loop;
        int[][] rows = [[1], [2]];

        Refused("Casting", i => result[i] = (i == 0 ? steep : line) is Steep ? 1 : 0);
        Refused("Comparing", i => result[i] = line == steep ? 1 : 0);
        Refused("'list'", i => result[i] = list[0]);
        Refused("'several'", i => result[i] = several(i));
        Refused("loop.Second", i => result[i] = loop.At(i));
        Refused("rows of the host's", i => rows[i] = result);
        Refused("rows of the host's", i => result[i] = rows.AsSpan()[i][0]);

        static void Refused(string words, Action<int> body) => Assert.Contains(
            words, Assert.Throws<KernelTranslationException>(() => Device.Default.For(2, body)).Message);
    }

    [Theory, EveryDevice]
    public void JaggedArraysAreReadAndWritten(Device device)
    {
        short[]?[] rows = [[1, 2, 3], [], null, [4], [5, 6, 7, 8, 9]];
        double[][]? absent = null;
        AssertSame(device, x =>
        {
            int sum = rows.GetLength(0) + (absent?.Length ?? 50);
            foreach (short[]? row in rows)
                sum += row is null ? 1000 : row.Length > x ? row[x] : 0;
            return sum;
        });

        int[] shared = [1, 2];
        int[][] first = [shared, [10]], second = [[20], shared];
        device.For(1, _ =>
        {
            first[0][0] += 100;
            shared[1] += second[1][0];
            second[0].AsSpan().Fill(first[0][1]);
        });
        Assert.Equal([[101, 103], [10], [103]], [shared, first[1], second[0]]);

        device.Launch(1, 2, DoubleRows, first);
        Assert.Equal([[202, 206], [20]], first);
    }

    [Theory, EveryDevice]
    public void NullsAndBadIndicesAreToldApart(Device device)
    {
        int[]? absent = null;
        int[]?[] rows = [[1], null];
        Line? line = null;
        Func<int, int>? function = null;

        Assert.Equal(FaultKind.NullReference, FaultOf(i => absent![i] = 1));
        Assert.Equal(FaultKind.NullReference, FaultOf(i => rows[i + 1]![0] = 1));
        Assert.Equal(FaultKind.IndexOutOfRange, FaultOf(i => rows[i]![1] = 1));
        Assert.Equal(FaultKind.NullReference, FaultOf(i => rows[0]![0] = line!.At(i)));
        Assert.Equal(FaultKind.NullReference, FaultOf(i => rows[0]![0] = function!(i)));

        FaultKind FaultOf(Action<int> body) => Assert.Throws<KernelFaultException>(() => device.For(1, body)).Kind;
    }

    [Theory, EveryDevice(NotEmulatorBecause = "It has .NET's own references.")]
    public void TwoEmptyArraysAreNotTakenForOne(Device device)
    {
        int[] result = [0], first = [], second = (int[])first.Clone();
        Assert.Contains("empty arrays", Assert.Throws<KernelFaultException>(
            () => device.For(1, i => result[i] = first == second ? 1 : 0)).Message);
    }

    private static int Square(int x) => x * x;

    private static T Identity<T>(T x) => x;

    private static void DoubleRows(int[][] rows)
    {
        foreach (ref int value in rows[Grid.Index.X].AsSpan())
            value *= 2;
    }

    private static void AssertSame(Device device, Func<int, int> function)
    {
        var results = new int[Count];
        device.For(Count, i => results[i] = function(i));
        Assert.Equal(Enumerable.Range(0, Count).Select(function), results);
    }

    private class Line(int slope) : IShape
    {
        public virtual int At(int x) => slope * x;

        public virtual int Map<T>(int x) => x;

        public int[] Tabulate(Device device)
        {
            var results = new int[Count];
            device.For(Count, i => results[i] = At(i));
            return results;
        }
    }

    private class Steep(int slope) : Line(slope)
    {
        private readonly int[] steps = [1, 10, 100];

        public override int At(int x) => base.At(x) + steps[x % 3];

        public override int Map<T>(int x) => typeof(T) == typeof(long) ? -x : 0;
    }

    private class Hiding(int slope) : Steep(slope)
    {
        public new virtual int At(int x) => -1;
    }

    private sealed class BelowHiding(int slope) : Hiding(slope)
    {
        public override int At(int x) => -2;
    }

    private sealed class Relisting(int slope) : Hiding(slope), IShape
    {
        int IShape.Twice(int x) => ((IShape)this).At(x) + x;
    }

    private sealed class Sum(IShape first, IShape? second) : IShape
    {
        public IShape? Second { get; set; } = second;

        int IShape.At(int x) => first.At(x) + (Second?.At(x + 1) ?? 0);

        public int At(int x) => ((IShape)this).At(x);
    }
}
