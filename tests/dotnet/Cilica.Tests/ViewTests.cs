namespace Cilica.Tests;

/// <summary>Slices, spans, other ranks, and copies between device arrays.</summary>
public sealed class ViewTests
{
    [Theory, EveryDevice]
    public void SlicesShareTheirParentsMemory(Device device)
    {
        using DeviceArray<short> array = device.Upload<short>([0, 1, 2, 3, 4, 5, 6, 7]);
        DeviceArray<short> middle = array[1..^1], inner = middle.Slice(2, 3);
        Assert.Equal([3, 4, 5], inner.ToArray());
        inner.CopyFrom([30]);
        middle.Slice(4).Clear();
        Assert.Equal([0, 1, 2, 30, 4, 0, 0, 7], array.ToArray());
        Assert.Empty(array.Slice(8).ToArray());
    }

    [Theory, EveryDevice]
    public void KernelsTakeAndCaptureSlices(Device device)
    {
        using DeviceArray<byte> array = device.Allocate<byte>(7);
        DeviceArray<byte> tail = array.Slice(5);
        device.Launch(1, 3, StoreLength, array.Slice(1, 3));
        device.For(tail.Length, i => tail[i] = (byte)(10 + i));
        Assert.Equal([0, 3, 3, 3, 0, 10, 11], array.ToArray());

        var fault = Assert.Throws<KernelFaultException>(() =>
        {
            device.Launch(1, 3, StoreLength, array.Slice(0, 2));
            device.Synchronize();
        });
        Assert.Equal(2, fault.Length);
        Assert.Equal(3, array.ToArray()[2]);
    }

    [Theory, EveryDevice]
    public void KernelsMakeSlices(Device device)
    {
        using DeviceArray2D<int> rows = device.Upload(new[,] { { 1, 2, 3 }, { 4, 5, 6 } });
        var sums = new int[3];
        void SumRows(int count) => device.For(count, i =>
        {
            DeviceArray<int> row = rows.Flatten().Slice(3 * i, 3);
            row[1..][0] *= 10;
            sums[i] = Sum(row) + 1000 * Sum(row.Slice(2));
        });
        SumRows(2);
        Assert.Equal([3024, 6060, 0], sums);
        Assert.Equal(new[,] { { 1, 20, 3 }, { 4, 50, 6 } }, rows.ToArray());
        Assert.Contains("slice", Assert.Throws<KernelFaultException>(() => SumRows(3)).Message);
    }

    [Fact]
    public void SlicingInALoopBodyGivesPtx()
    {
        using DeviceArray<float> array = Device.Default.Allocate<float>(4);
        string ptx = Kernel.FromLoopBody((int i) => { array.Slice(i, 2)[0] = MathF.Sqrt(array[i]); }).GetPtx();
        Assert.Contains("sqrt.rn.f32", ptx);
    }

    [Theory]
    [InlineData(-1, 1)]
    [InlineData(1, -1)]
    [InlineData(2, 2)]
    [InlineData(long.MaxValue, 2)]
    public void SlicesThatDoNotFitAreRefused(long start, long length)
    {
        using DeviceArray<int> array = Device.Default.Allocate<int>(9);
        Assert.Throws<ArgumentException>(() => array.Slice(0, 3).Slice(start, length));
    }

    [Theory, EveryDevice]
    public void SlicesEndWithTheirParentButNotTheReverse(Device device)
    {
        DeviceArray<int> array = device.Upload([1, 2, 3]), first = array.Slice(0, 1), rest = array.Slice(1);
        first.Dispose();
        Assert.Throws<ObjectDisposedException>(first.ToArray);
        Assert.Equal([2, 3], rest.ToArray());
        array.Dispose();
        Assert.Throws<ObjectDisposedException>(rest.ToArray);
        Assert.Throws<ObjectDisposedException>(() => rest.Slice(0));

        // The Emulator meets a captured array only when the body uses it, and so wraps the error in a fault.
        Exception error = Record.Exception(() => device.For(1, i => rest[i] = 0))!;
        Assert.IsType<ObjectDisposedException>(device.Kind == DeviceKind.Emulator ? error.InnerException : error);
    }

    [Theory, EveryDevice]
    public void CopiesSpans(Device device)
    {
        Span<int> host = [1, 2, 3, 4, 5];
        using DeviceArray<int> array = device.Upload(host[1..4]);
        array.Slice(1).CopyFrom(host[4..]);
        array.CopyTo(host[2..]);
        Assert.Equal([1, 2, 2, 5, 4], host.ToArray());
        Assert.Throws<ArgumentException>(() => array.CopyTo(new int[2].AsSpan()));
        Assert.Throws<ArgumentException>(() => array.CopyFrom(new int[4].AsSpan()));
    }

    [Theory, EveryDevice]
    public void ArraysHaveTwoAndThreeDimensions(Device device)
    {
        using DeviceArray2D<int> matrix = device.Upload(new[,] { { 1, 2, 3 }, { 4, 5, 6 } });
        using DeviceArray3D<long> cube = device.Allocate<long>(2, 3, 2);
        device.For(2, 3, 2, (i, j, k) => cube[i, j, k] += matrix[i, j] * (k == 0 ? cube.Length : matrix.GetLength(1)));
        Assert.Equal(
            new long[,,] { { { 12, 3 }, { 24, 6 }, { 36, 9 } }, { { 48, 12 }, { 60, 15 }, { 72, 18 } } },
            cube.ToArray());
        Assert.Equal((12, 3), (cube.Length, cube.GetLength(1)));

        cube.Clear();
        Assert.Equal(new long[12], cube.Flatten().ToArray());
        Assert.Contains("3 x 2", Assert.Throws<ArgumentException>(() => matrix.CopyFrom(new int[3, 2])).Message);
        Assert.Throws<ArgumentOutOfRangeException>(() => matrix.GetLength(2));
    }

    [Theory, EveryDevice]
    public void ViewsChangeShapeAndType(Device device)
    {
        using DeviceArray<float> array = device.Upload([0f, 1f, 2f, -1f, 0.5f]);
        DeviceArray2D<uint> bits = array.Slice(1).Reinterpret<uint>().Reshape(2, 2);
        device.Launch(1, 2, FlipColumn, bits, 1);
        Assert.Equal([0f, 1f, -2f, -1f, -0.5f], array.ToArray());
        Assert.Throws<ArgumentException>(() => array.Reshape(2, 2));
        Assert.Throws<ArgumentException>(array.Reinterpret<long>);
    }

    [Theory, EveryDevice]
    public void CopiesWithinAnArrayMayOverlap(Device device)
    {
        using DeviceArray<int> array = device.Upload([1, 2, 3, 4, 5]);
        array[..4].CopyTo(array[1..]);
        Assert.Equal([1, 1, 2, 3, 4], array.ToArray());
        Assert.Throws<ArgumentException>(() => array.CopyTo(array[1..]));
    }

    [Theory, EveryDevice]
    public void CopiesToEveryDevice(Device device)
    {
        int[] values = [.. Enumerable.Range(0, 2_500_000)];
        using DeviceArray<int> source = device.Upload(values);
        foreach (Device other in Device.All)
        {
            using DeviceArray<int> destination = other.Allocate<int>(values.Length + 1);
            source[1..].CopyTo(destination[2..]);
            Assert.True(destination.ToArray().AsSpan().SequenceEqual([0, 0, .. values[1..]]));
            // The Emulator's arrays are in the CPU device's memory.
            if (other != device && device.Kind != DeviceKind.Emulator)
                Assert.Throws<ArgumentException>(() => other.For(1, i => source[i] = 0));
        }
    }

    private static void StoreLength(DeviceArray<byte> values) => values[Grid.Index.X] = (byte)values.Length;

    private static void FlipColumn(DeviceArray2D<uint> bits, int column) => bits[Grid.Index.X, column] ^= 1u << 31;

    private static int Sum(DeviceArray<int> values)
    {
        int sum = 0;
        for (int i = 0; i < values.Length; i++)
            sum += values[i];
        return sum;
    }
}
