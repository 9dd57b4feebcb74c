using System.Runtime.CompilerServices;

namespace Cilica.Tests;

public sealed class DeviceArrayTests
{
    [Theory, EveryDevice]
    public void NewArraysAreZeroed(Device device)
    {
        device.Upload(Enumerable.Repeat(-1L, 1000).ToArray()).Dispose();
        using DeviceArray<long> array = device.Allocate<long>(1000);
        Assert.Equal(1000, array.Length);
        Assert.Equal(new long[1000], array.ToArray());
    }

    [Theory, EveryDevice]
    public void ArraysCanBeEmpty(Device device)
    {
        using DeviceArray<int> array = device.Upload(Array.Empty<int>());
        Assert.Empty(array.ToArray());
    }

    [Theory, EveryDevice]
    public void ElementsHaveTheirManagedSize(Device device)
    {
        Mixed[] items = [new(true, 1, 'é', -1), new(false, 2, '語', -2), new(true, 3, 'c', -3)];
        using DeviceArray<Mixed> array = device.Upload(items);
        var last = new Mixed[3];
        array.CopyTo(2, last, 1, 1);
        Assert.Equal([default, items[2], default], last);
    }

    [Theory, EveryDevice]
    public void CopiesRanges(Device device)
    {
        using DeviceArray<short> array = device.Allocate<short>(5);
        array.CopyFrom([1, 2]);
        array.CopyFrom([7, 8, 9], 1, 3, 2);
        Assert.Equal([1, 2, 0, 8, 9], array.ToArray());
    }

    [Theory, EveryDevice]
    public void CopiesThatDoNotFitAreRefused(Device device)
    {
        using DeviceArray<int> array = device.Upload([1, 2, 3]);
        Assert.Contains("host array", Assert.Throws<ArgumentException>(() => array.CopyTo(new int[2])).Message);
        Assert.Contains("device array", Assert.Throws<ArgumentException>(() => array.CopyFrom(new int[4])).Message);
        Assert.Throws<ArgumentException>(() => array.CopyTo(0, new int[3], -1, 1));
        Assert.Throws<ArgumentException>(() => array.CopyTo(0, new int[3], 0, -1));
        Assert.Throws<ArgumentException>(() => array.CopyFrom(new int[3], long.MaxValue, 0, 2));
        Assert.Throws<ArgumentNullException>(() => array.CopyFrom(null!));
        Assert.Equal([1, 2, 3], array.ToArray());
    }

    [Theory, EveryDevice]
    public void BadLengthsAreRefusedAndTheDeviceGoesOn(Device device)
    {
        Assert.Throws<ArgumentOutOfRangeException>(() => device.Allocate<int>(-1));
        Assert.Throws<DeviceOutOfMemoryException>(() => device.Allocate<int>(1L << 50));
        Assert.Throws<DeviceOutOfMemoryException>(() => device.Allocate<long>((1L << 61) + 1));
        using DeviceArray<int> array = device.Upload([4]);
        Assert.Equal([4], array.ToArray());
    }

    [Fact]
    public void ElementsWithReferencesAreRefused()
    {
        var error = Assert.Throws<ArgumentException>(() => Device.Default.Allocate<Outer>(1));
        Assert.Contains("Outer.Inner.Item2", error.Message);
    }

    [Theory, EveryDevice]
    public void DisposedArraysAreRefused(Device device)
    {
        DeviceArray<int> array = device.Allocate<int>(1);
        array.Dispose();
        array.Dispose();
        Assert.Throws<ObjectDisposedException>(() => array.ToArray());
        Assert.Throws<ObjectDisposedException>(() => device.Launch(1, 1, Fill, array));
    }

    [Theory, EveryDevice]
    public void QueuedKernelsOutliveTheirArrays(Device device)
    {
        using DeviceArray<int> total = device.Allocate<int>(1);
        for (int i = 0; i < 20; i++)
        {
            LaunchAndForget(device, total);
            GC.Collect();
            GC.WaitForPendingFinalizers();
        }
        Assert.Equal([20 * 4096], total.ToArray());
    }

    [Fact]
    public void IndexingOnTheHostSaysWhatToDo()
    {
        using DeviceArray<int> array = Device.Default.Allocate<int>(1);
        Assert.Contains("ToArray", Assert.Throws<InvalidOperationException>(() => array[0]).Message);
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static void LaunchAndForget(Device device, DeviceArray<int> total) =>
        device.Launch(64, 64, Sum, device.Upload(Enumerable.Repeat(1, 4096).ToArray()), total);

    private static void Sum(DeviceArray<int> values, DeviceArray<int> total) =>
        Atomic.Add(ref total[0], values[Grid.Index.X]);

    private static void Fill(DeviceArray<int> values) => values[0] = 1;

    private record struct Mixed(bool Flag, byte Small, char Letter, int Number);

    private struct Outer()
    {
        public (int, string) Inner = (0, "");
    }
}
