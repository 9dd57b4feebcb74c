using System.Numerics;
using System.Runtime.InteropServices;

namespace Cilica.Tests;

public sealed class ForTests
{
    [Theory, EveryDevice]
    public void PlainArraysWorkAsInParallelFor(Device device)
    {
        foreach (int n in new[] { 0, 1, 33, 1000, 70_001 })
        {
            float[] a = Ramp(n, 0.5f), b = Ramp(n, 3f), c = new float[n];
            device.For(c.Length, i => c[i] = a[i] + b[i]);
            Assert.Equal(a.Zip(b, (x, y) => x + y), c);
        }
    }

    [Theory, EveryDevice]
    public void DeviceArraysStayOnTheDevice(Device device)
    {
        float[] a = Ramp(500, 1.5f);
        using DeviceArray<float> x = device.Upload(a);
        device.For(x.Length, i => x[i] = MathF.Sqrt(x[i]));
        Assert.Equal(a.Select(MathF.Sqrt), x.ToArray());
    }

    [Theory, EveryDevice]
    public void RangesMayStartAnywhere(Device device)
    {
        var seen = new int[10];
        device.For(-3, 4, i => seen[i + 3] += i + 10);
        device.For(5, 2, i => seen[0] = -1);
        device.For(-1, i => seen[0] = -1);
        device.For(int.MaxValue - 2, int.MaxValue, i => seen[int.MaxValue - i + 6] = 1);
        Assert.Equal([7, 8, 9, 10, 11, 12, 13, 1, 1, 0], seen);

        var wide = new long[3];
        device.For(long.MaxValue - 3, long.MaxValue, i => wide[long.MaxValue - 1 - i] = i);
        Assert.Equal([long.MaxValue - 1, long.MaxValue - 2, long.MaxValue - 3], wide);
    }

    [Theory, EveryDevice]
    public void EitherIndexMayRunAlongARow(Device device)
    {
        const int Rows = 37, Columns = 101;
        var matrix = new int[Rows, Columns];
        var image = new int[Rows * Columns];
        var cube = new int[3, Rows, 5];
        device.For(Rows, Columns, (row, column) => matrix[row, column] += row * Columns + column);
        device.For(Columns, Rows, (x, y) => image[y * Columns + x] += y * Columns + x);
        device.For(Rows, 5, 3, (j, k, i) => cube[i, j, k] += (i * Rows + j) * 5 + k);
        Assert.Equal(Enumerable.Range(0, matrix.Length), matrix.Cast<int>());
        Assert.Equal(Enumerable.Range(0, image.Length), image);
        Assert.Equal(Enumerable.Range(0, cube.Length), cube.Cast<int>());
    }

    [Theory, EveryDevice]
    public void ARangeTooLongForOneGridTakesSeveral(Device device)
    {
        // 65,535 blocks of 8 rows is the most that a grid has along y.
        const int Rows = 600_000, Columns = 32;
        var hits = new byte[Rows, Columns];
        device.For(Rows, Columns, (row, column) => hits[row, column]++);
        Assert.Equal(hits.Length, hits.Cast<byte>().Count(hit => hit == 1));
    }

    [Theory, EveryDevice]
    public void CapturedValuesAreReadAtEachCall(Device device)
    {
        var result = new float[2];
        var unrelated = new List<string>();
        Vector2 shift = default;
        string text = "ab";
        for (int pass = 1; pass <= 2; pass++)
        {
            int scale = 10 * pass;
            shift.Y = pass;
            Action other = () => unrelated.Add(text);
            device.For(2, i => result[i] = scale + shift.Y + text[i]);
            Assert.Equal([11 * pass + 'a', 11 * pass + 'b'], result);
            other();
        }
    }

    [Theory, EveryDevice]
    public void TwoNamesForOneArrayStayOneArray(Device device)
    {
        int[] first = [1, 2, 3], second = first;
        device.For(3, i =>
        {
            first[i] *= 10;
            second[i] += 1;
        });
        Assert.Equal([11, 21, 31], first);
    }

    [Theory, EveryDevice]
    public void WritesToCapturedVariablesAndFieldsArrive(Device device)
    {
        int count = 5;
        bool found = false;
        (int Low, long High) pair = default;
        Tally tally = new(), sameTally = tally;
        Tally.Shared = 7;
        device.For(1000, i =>
        {
            Interlocked.Increment(ref count);
            Interlocked.Add(ref (i % 2 == 0 ? ref tally.Total : ref sameTally.Total), i);
            Interlocked.Decrement(ref Tally.Shared);
            if (i == 999)
                (found, pair.High) = (true, 42);
        });
        Assert.Equal((1005, true, (0, 42L), 499_500L, -993), (count, found, pair, tally.Total, Tally.Shared));
    }

    [Theory, EveryDevice]
    public void ThisIsUsedThroughFieldsPropertiesAndMethods(Device device)
    {
        var filter = new Filter { Gain = 3 };
        Assert.Equal([103, 106], filter.Apply(device));
        filter.Extra = new Tally { Total = 1000 };
        Assert.Equal([1103, 1106], filter.Apply(device));
    }

    [Theory, EveryDevice]
    public void ANullObjectFaultsOnlyWhereItIsUsed(Device device)
    {
        Tally? absent = null;
        var result = new long[1];
        KernelFaultException fault = Assert.Throws<KernelFaultException>(
            () => device.For(1, i => result[i] = absent!.Total));
        Assert.Equal(FaultKind.NullReference, fault.Kind);
    }

    [Theory, EveryDevice]
    public void GenericMethodsAndInnerLambdasWork(Device device)
    {
        Assert.Equal([4, 9], Squares(device, [2, 3]));
        Assert.Equal([0.25], Squares(device, [0.5]));

        int offset = 100;
        var result = new int[2];
        device.For(2, i => result[i] = Twice(x => x + offset, i) + Twice(x => x * i, 7));
        Assert.Equal([200, 208], result);
    }

    [Theory, EveryDevice]
    public void AStructOfStructsOfArraysIsPassedWhole(Device device)
    {
        using DeviceArray<float> weights = device.Upload([1f, 2f, 3f]);
        var scene = new Scene { Scale = 2, Layer = new Layer { Weights = weights, Output = new float[3] } };
        device.Launch(1, 3, Render, scene);
        Assert.Equal([5, 7, 9], scene.Layer.Output);
        device.For(3, i => scene.Layer.Output[i] -= scene.Layer.Weights[i]);
        Assert.Equal([4, 5, 6], scene.Layer.Output);
    }

    [Fact]
    public void WhatCannotBeCapturedOrChangedIsNamed()
    {
        var result = new int[1];
        var list = new List<int>();
        Scene scene = default;
        var node = new Node();
        var union = new Union();

        Refused("'list'", i => result[i] = list[i]);
        Refused("'result'", i => result = new int[1]);
        Refused("'scene'", i => scene.Scale = i);
        Refused(nameof(Union), i => result[i] = (union.Real = 1) > 0 ? union.Whole : 0);
        Refused("node.Next", i => result[i] = node.Next!.Next is null ? 1 : 0);

        static void Refused(string name, Action<int> body) => Assert.Contains(
            name, Assert.Throws<KernelTranslationException>(() => Device.Default.For(1, body)).Message);
    }

    private static float[] Ramp(int length, float step) => [.. Enumerable.Range(0, length).Select(i => i * step)];

    private static int Twice(Func<int, int> function, int x) => function(function(x));

    private static T[] Squares<T>(Device device, T[] values) where T : INumber<T>
    {
        device.For(values.Length, i => values[i] *= values[i]);
        return values;
    }

    private static void Render(Scene scene)
    {
        int i = Grid.Index.X;
        scene.Layer.Output[i] = scene.Scale * scene.Layer.Weights[i] + scene.Layer.Weights.Length;
    }

    private struct Layer
    {
        public DeviceArray<float> Weights;
        public float[] Output;
    }

    private struct Scene
    {
        public int Scale;
        public Layer Layer;
    }

    [StructLayout(LayoutKind.Explicit)]
    private sealed class Union
    {
        [FieldOffset(0)]
        public int Whole;

        [FieldOffset(0)]
        public float Real;
    }

    private sealed class Node
    {
        public Node? Next { get; init; }
    }

    private sealed class Tally
    {
        public static int Shared;
        public long Total;
    }

    private class Stage
    {
        private readonly int bias = 100;

        protected int Biased(int value) => value + bias;
    }

    private sealed class Filter : Stage
    {
        private readonly int[] bias = [1, 2];

        public int Gain { get; init; }

        public Tally? Extra { get; set; }

        public long[] Apply(Device device)
        {
            var result = new long[bias.Length];
            device.For(result.Length, i => result[i] = Biased(bias[i] * Gain) + (Extra?.Total ?? 0));
            return result;
        }
    }
}
