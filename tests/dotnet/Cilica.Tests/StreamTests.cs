using System.Diagnostics;

namespace Cilica.Tests;

public sealed class StreamTests
{
    // Long enough for work that failed to wait to get ahead.
    private const int Steps = 5_000_000;
    private const string FaultsAtOnce = "It throws a fault from the launch itself.";

    private static readonly uint Churned = Churn(1, Steps);

    [Theory, EveryDevice]
    public async Task StreamsOverlapCopiesAndKernels(Device device)
    {
        using PinnedArray<int> host = device.AllocatePinned<int>(1000);
        using DeviceArray<int> array = device.Allocate<int>(1000);
        using DeviceStream first = device.CreateStream(), second = device.CreateStream();
        host.CopyFrom([.. Enumerable.Range(0, 1000)]);
        foreach ((DeviceStream stream, int start) in new[] { (first, 0), (second, 500) })
        {
            DeviceArray<int> part = array.Slice(start, 500);
            stream.Copy(host.Slice(start, 500), part);
            stream.For(500, i => part[i] *= 2);
            stream.Launch(5, 100, Increment, part);
            stream.Clear(part[..1]);
            stream.Copy(part, host.Slice(start, 500));
        }
        await first;
        await second.SynchronizeAsync();
        Assert.Equal(Enumerable.Range(0, 1000).Select(i => i % 500 == 0 ? 0 : 2 * i + 1), host.ToArray());
    }

    [Theory, EveryDevice]
    public void EventsOrderStreams(Device device)
    {
        using DeviceArray<uint> cells = device.Upload([1u, 0u]);
        using DeviceStream first = device.CreateStream(), second = device.CreateStream();
        second.Launch(1, 1, Duplicate, cells);
        second.Synchronize();
        first.Launch(1, 1, Slow, cells, Steps);
        using DeviceEvent done = first.RecordEvent();
        second.WaitFor(done);
        second.Launch(1, 1, Duplicate, cells);
        second.Synchronize();
        Assert.True(done.IsReached);
        Assert.Equal([Churned, Churned], cells.ToArray());
    }

    [Theory, EveryDevice]
    public void TheDevicesOwnWorkKeepsItsPlaceAmongStreams(Device device)
    {
        using DeviceStream stream = device.CreateStream();
        foreach ((Launcher before, Launcher after) in new (Launcher, Launcher)[] { (device, stream), (stream, device) })
        {
            using DeviceArray<uint> cells = device.Upload([1u, 0u]);
            after.Launch(1, 1, Duplicate, cells);
            before.Launch(1, 1, Slow, cells, Steps);
            after.Launch(1, 1, Duplicate, cells);
            Assert.Equal([Churned, Churned], cells.ToArray());
        }
    }

    [Theory, EveryDevice]
    public void EventsOrderDevices(Device device)
    {
        using DeviceArray<uint> cells = device.Upload([1u]);
        foreach (Device other in Device.All)
        {
            device.Launch(1, 1, Slow, cells, Steps);
            using DeviceEvent done = device.RecordEvent();
            other.WaitFor(done);
            other.Synchronize();
            Assert.True(done.IsReached);
        }
    }

    [Theory, EveryDevice]
    public void TimersMeasureTheWorkBetweenStartAndStop(Device device)
    {
        using DeviceArray<uint> cells = device.Upload([1u]);
        var clock = Stopwatch.StartNew();
        using DeviceTimer timer = device.StartTimer();
        device.Launch(1, 1, Slow, cells, Steps);
        TimeSpan elapsed = timer.Stop();
        // Each step depends on the last, and no processor takes one in a fifth of a nanosecond.
        Assert.InRange(elapsed.TotalNanoseconds, Steps / 5.0, 1.1 * clock.Elapsed.TotalNanoseconds);
    }

    [Theory, EveryDevice(NotEmulatorBecause = FaultsAtOnce)]
    public async Task FaultsSurfaceAtTheAwaitOnce(Device device)
    {
        using DeviceArray<uint> cell = device.Upload([1u]);
        using DeviceStream stream = device.CreateStream(), bystander = device.CreateStream();
        foreach ((Launcher runner, Launcher awaited) in
            new (Launcher, Launcher)[] { (stream, stream), (stream, device), (device, device) })
        {
            runner.Launch(1, 1, Slow, cell, Steps);
            runner.Launch(1, 1, Duplicate, cell);
            await bystander;
            Task wait = awaited.SynchronizeAsync();
            Assert.Equal(1, (await Assert.ThrowsAsync<KernelFaultException>(() => wait)).Index);
            await device;
        }
    }

    [Theory, EveryDevice(NotEmulatorBecause = FaultsAtOnce)]
    public void CopiesToTheHostThrowTheFaultsOfStreams(Device device)
    {
        using DeviceArray<uint> cell = device.Upload([1u]);
        using (DeviceStream stream = device.CreateStream())
            stream.Launch(1, 1, Duplicate, cell);
        Assert.Throws<KernelFaultException>(cell.ToArray);
    }

    [Theory, EveryDevice(NotEmulatorBecause = FaultsAtOnce)]
    public async Task CancellingEndsTheWaitAndKeepsTheFault(Device device)
    {
        using DeviceArray<uint> cell = device.Upload([1u]);
        using DeviceStream stream = device.CreateStream();
        stream.Launch(1, 1, Slow, cell, 20 * Steps);
        stream.Launch(1, 1, Duplicate, cell);

        // The CPU device has finished by now, so only a token that is already cancelled can end its wait.
        using var source = new CancellationTokenSource();
        using (DeviceEvent end = stream.RecordEvent())
        {
            if (end.IsReached)
                source.Cancel();
        }
        Task wait = stream.SynchronizeAsync(source.Token);
        source.Cancel();
        await Assert.ThrowsAnyAsync<OperationCanceledException>(() => wait);
        await Assert.ThrowsAsync<KernelFaultException>(() => stream.SynchronizeAsync());
    }

    [Theory, EveryDevice]
    public void PinnedArraysAreZeroedAndChecked(Device device)
    {
        using PinnedArray<long> host = device.AllocatePinned<long>(4);
        host[1] = 5;
        host.Slice(2, 2).AsSpan()[1] = 7;
        Assert.Equal([0, 5, 0, 7], host.ToArray());
        Assert.Throws<ArgumentOutOfRangeException>(() => host.Slice(0, 2)[2]);
        Assert.Throws<ArgumentOutOfRangeException>(() => device.AllocatePinned<long>(-1));
        Assert.Throws<DeviceOutOfMemoryException>(() => device.AllocatePinned<long>(1L << 61));

        foreach (Device other in Device.All)
        {
            using DeviceArray<long> array = other.Allocate<long>(3);
            Assert.Throws<ArgumentException>(() => other.Copy(host, array));
            Assert.Throws<ArgumentException>(() => other.Copy(array, host.Slice(0, 2)));
            other.Copy(host.Slice(1, 3), array);
            Assert.Equal([5, 0, 7], array.ToArray());
        }
    }

    [Theory, EveryDevice]
    public void DisposedObjectsAreRefused(Device device)
    {
        using DeviceArray<int> array = device.Allocate<int>(1);
        DeviceStream stream = device.CreateStream();
        DeviceEvent point = stream.RecordEvent();
        DeviceTimer timer = device.StartTimer();
        PinnedArray<int> host = device.AllocatePinned<int>(1), slice = host.Slice(0, 1);
        foreach (IDisposable each in new IDisposable[] { stream, point, timer, host, stream, point, timer, host })
            each.Dispose();

        Action[] uses =
        [
            stream.Synchronize, () => stream.Launch(1, 1, Increment, array), () => stream.RecordEvent(),
            point.Synchronize, () => device.WaitFor(point), () => timer.Stop(),
            () => host[0] = 1, () => slice.AsSpan(), () => device.Copy(slice, array),
        ];
        Assert.All(uses, use => Assert.Throws<ObjectDisposedException>(use));
        Assert.Equal([0], array.ToArray());
    }

    [Theory, EveryDevice]
    public void ThreadsCanEachUseAStream(Device device)
    {
        using DeviceArray<int> array = device.Allocate<int>(8);
        Parallel.For(0, 8, index =>
        {
            using DeviceStream stream = device.CreateStream();
            for (int round = 0; round < 50; round++)
                (round % 10 == 0 ? device : (Launcher)stream).Launch(1, 1, Increment, array.Slice(index, 1));
        });
        Assert.Equal(Enumerable.Repeat(50, 8), array.ToArray());
    }

    [Theory, EveryDevice(NotEmulatorBecause = "It calls kernels by reflection.")]
    public void TypedLaunchesAmongStreamsAllocateNothing(Device device)
    {
        using DeviceArray<int> array = device.Allocate<int>(2);
        using DeviceStream stream = device.CreateStream();
        DeviceArray<int> slice = array.Slice(1);
        long AllocatedBy(int rounds)
        {
            long before = GC.GetAllocatedBytesForCurrentThread();
            for (int round = 0; round < 2 * rounds; round++)
                (round % 2 == 0 ? device : (Launcher)stream).Launch(1, 1, Increment, slice);
            return GC.GetAllocatedBytesForCurrentThread() - before;
        }
        AllocatedBy(1);
        Assert.Equal(0, AllocatedBy(50));
        Assert.Equal([0, 102], array.ToArray());
    }

    private static uint Churn(uint value, int steps)
    {
        for (int step = 0; step < steps; step++)
            value = (value ^ (value >> 7)) * 2654435761;
        return value;
    }

    private static void Slow(DeviceArray<uint> cells, int steps) => cells[0] = Churn(cells[0], steps);

    private static void Duplicate(DeviceArray<uint> cells) => cells[1] = cells[0];

    private static void Increment(DeviceArray<int> values) => values[Grid.Index.X]++;
}
