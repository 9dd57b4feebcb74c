using System.Runtime.CompilerServices;

namespace Cilica.Tests;

/// <summary>Memory in use must neither move nor be freed, whatever the garbage collector does.</summary>
public sealed class CollectorTests
{
    [Theory, EveryDevice]
    public void SlicesKeepTheirParentsMemory(Device device)
    {
        (DeviceArray<int> onDevice, PinnedArray<int> pinned) = MakeSlices(device);
        Collect();
        device.Copy(onDevice, pinned);
        device.Synchronize();
        Assert.Equal([2, 3], pinned.ToArray());
    }

    [Theory, EveryDevice]
    public void SpansKeepPinnedMemory(Device device)
    {
        Span<int> span = MakeSpan(device, out WeakReference owner);
        Collect();
        Assert.False(owner.IsAlive);
        span.Fill(7);
        Assert.Equal(-1, span.IndexOfAnyExcept(7));
    }

    [Theory, EveryDevice]
    public async Task WorkSurvivesConstantCompaction(Device device)
    {
        using var stop = new CancellationTokenSource();
        var collector = new Thread(() =>
        {
            while (!stop.Token.WaitHandle.WaitOne(1))
                GC.Collect(1, GCCollectionMode.Forced, blocking: true, compacting: true);
        });
        collector.Start();
        try
        {
            await Task.WhenAll(Enumerable.Range(0, 8).Select(thread => Task.Factory.StartNew(
                () =>
                {
                    for (int round = thread; round < 100; round += 8)
                        RunWithoutDisposing(device, round);
                },
                TaskCreationOptions.LongRunning)));
        }
        finally
        {
            stop.Cancel();
            collector.Join();
        }
    }

    [Theory, EveryDevice]
    public void RunningOutOfMemoryFreesUnreachableArrays(Device device)
    {
        WeakReference forgotten = Forget(device);
        Assert.Throws<DeviceOutOfMemoryException>(() => device.Allocate<byte>(device.Properties.MaxArrayBytes + 1));
        Assert.False(forgotten.IsAlive);
    }

    // The arrays are small, so that they are in the part of the heap that moves, and the kernel is slow.
    private static void RunWithoutDisposing(Device device, int round)
    {
        int[] input = [.. Enumerable.Range(round, 2000)], output = new int[input.Length];
        DeviceArray<int> copy = device.Upload(input).Slice(0);
        device.CreateStream().For(input.Length, i => copy[i] *= 2);
        device.RecordEvent();
        device.For(input.Length, i =>
        {
            for (int j = 0; j < input.Length; j++)
                output[i] += copy[j] - 2 * input[j] + (i == j ? input[j] : 0);
        });
        Assert.True(output.AsSpan().SequenceEqual(input));
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static (DeviceArray<int>, PinnedArray<int>) MakeSlices(Device device) =>
        (device.Upload([1, 2, 3]).Slice(1), device.AllocatePinned<int>(3).Slice(1, 2));

    // So large that freeing it would unmap it.
    [MethodImpl(MethodImplOptions.NoInlining)]
    private static Span<int> MakeSpan(Device device, out WeakReference owner)
    {
        PinnedArray<int> array = device.AllocatePinned<int>(10 << 20);
        owner = new WeakReference(array);
        return array.AsSpan();
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static WeakReference Forget(Device device) => new(device.Allocate<byte>(1));

    // A failed allocation waits until everything unreachable has been released.
    private static void Collect() =>
        Assert.Throws<DeviceOutOfMemoryException>(() => Device.Default.Allocate<byte>(1L << 50));
}
