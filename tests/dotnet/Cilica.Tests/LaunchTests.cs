using System.Runtime.InteropServices;

namespace Cilica.Tests;

public sealed class LaunchTests
{
    private enum Sign : short
    {
        Minus = -1,
    }

    [Theory, EveryDevice]
    public void TakesDeviceArrays(Device device)
    {
        using DeviceArray<float> values = device.Upload([1f, 2f, 3f]);
        device.Launch(2, 2, Scale, values, 0.5f);
        Assert.Equal([0.5f, 1f, 1.5f], values.ToArray());
    }

    [Theory, EveryDevice]
    public void TakesPlainArraysOfEachRank(Device device)
    {
        int[] line = [1, 2];
        int[,] plane = { { 10, 20 }, { 30, 40 }, { 50, 60 } };
        var cube = new int[4, 3, 2];
        device.Launch(new Dim3(1, 3, 2), new Dim3(2, 1, 2), Combine, line, plane, cube);

        for (int z = 0; z < 4; z++)
        {
            for (int y = 0; y < 3; y++)
                Assert.Equal((1000 * z + plane[y, 0] + 1, 1000 * z + plane[y, 1] + 2), (cube[z, y, 0], cube[z, y, 1]));
        }
    }

    [Theory, EveryDevice]
    public void KernelObjectsTakeEitherKindOfArray(Device device)
    {
        float[] plain = [1, 2];
        device.Launch(1, 2, Kernel.From(Scale), plain, 3);
        Assert.Equal([3f, 6f], plain);

        using DeviceArray<int> onDevice = device.Upload([1, 2]);
        device.Launch(1, 2, Kernel.From(Copy), onDevice, onDevice);
        Assert.Equal([2, 3], onDevice.ToArray());
    }

    [Theory, EveryDevice]
    public void TwoNamesForOneArrayStayOneArray(Device device)
    {
        int[] values = [1, 2];
        device.Launch(1, 2, Copy, values, values);
        Assert.Equal([2, 3], values);
    }

    [Theory, EveryDevice]
    public void TakesEmptyArraysAndEmptyGrids(Device device)
    {
        int[] values = [5];
        device.Launch(1, 1, Copy, Array.Empty<int>(), values);
        device.Launch(0, 1, Copy, new[] { 7 }, values);
        Assert.Equal([5], values);
    }

    [Theory, EveryDevice]
    public void TakesValuesOfEveryKindInAnyOrder(Device device)
    {
        var seen = new long[12];
        device.Launch(
            1, 1, Record, true, false, seen, 'é', (sbyte)-3, Sign.Minus, ulong.MaxValue - 1, (byte)200,
            new Padded(9, long.MinValue, true), (ushort)60000, 2.5f, uint.MaxValue);
        Assert.Equal([1, 0, 'é', -3, -1, -2, 200, 9, long.MinValue, 60000, 5, uint.MaxValue], seen);
    }

    [Theory, EveryDevice]
    public void TakesLargeStructs(Device device)
    {
        Large large = default;
        large.Last = 77;
        var result = new int[1];
        device.Launch(1, 1, ReadLarge, 5, large, result);
        Assert.Equal([82], result);
    }

    [Theory, EveryDevice]
    public void SizesDynamicSharedMemory(Device device)
    {
        int[] values = [.. Enumerable.Range(0, 64)];
        device.Launch(1, new BlockShape(64, sharedBytes: 64 * sizeof(int)), Reverse, values);
        Assert.Equal(Enumerable.Range(0, 64).Reverse(), values);
    }

    [Theory, EveryDevice(NotEmulatorBecause = "It allocates for each thread.")]
    public void TypedLaunchesAllocateNothing(Device device)
    {
        using DeviceArray<float> onDevice = device.Allocate<float>(4);
        int[] plain = [1];
        void LaunchBoth()
        {
            device.Launch(1, 4, Scale, onDevice, 2f);
            device.Launch(1, 1, Copy, plain, plain);
        }

        LaunchBoth();
        long before = GC.GetAllocatedBytesForCurrentThread();
        for (int i = 0; i < 50; i++)
            LaunchBoth();
        Assert.Equal(0, GC.GetAllocatedBytesForCurrentThread() - before);
    }

    [Theory, EveryDevice]
    public void ThreadsLaunchAtOnceWhileTheCollectorMovesArrays(Device device) => Parallel.For(0, 100, i =>
    {
        int[] source = [.. Enumerable.Range(i, 256)], destination = new int[256];
        if (i % 5 == 0)
            GC.Collect(2, GCCollectionMode.Forced, blocking: true, compacting: true);
        device.Launch(4, 64, Copy, source, destination);
        Assert.Equal(Enumerable.Range(i + 1, 256), destination);
    });

    [Theory, EveryDevice]
    public void VisualBasicCanLaunch(Device device) =>
        Assert.Equal([3, 6], VisualBasicUser.Programs.Triple(device, [1, 2]));

    [Fact]
    public void KernelsAreTranslatedOnceAndShowTheirCode()
    {
        Kernel kernel = Kernel.From(Scale);
        Assert.Same(kernel, Kernel.From(kernel.Method));
        Assert.Contains(".entry", kernel.GetPtx());
        Assert.Contains("kernel", kernel.GetOpenCLSource());
    }

    private static void Scale(DeviceArray<float> values, float factor)
    {
        int i = Grid.Index.X;
        if (i < values.Length)
            values[i] *= factor;
    }

    private static void Copy(int[] source, int[] destination)
    {
        int i = Grid.Index.X;
        if (i < source.Length)
            destination[i] = source[i] + 1;
    }

    private static void Combine(int[] line, int[,] plane, int[,,] cube)
    {
        Dim3 i = Grid.Index;
        cube[i.Z, i.Y, i.X] = 1000 * i.Z + plane[i.Y, i.X] + line[i.X];
    }

    private static void Record(
        bool a, bool b, long[] seen, char c, sbyte d, Sign e, ulong f, byte g, Padded h, ushort i, float j, uint k)
    {
        seen[0] = a ? 1 : 0;
        seen[1] = b ? 1 : 0;
        seen[2] = c;
        seen[3] = d;
        seen[4] = (long)e;
        seen[5] = (long)f;
        seen[6] = g;
        seen[7] = h.First;
        seen[8] = h.Last ? h.Middle : 0;
        seen[9] = i;
        seen[10] = (long)(j * 2);
        seen[11] = k;
    }

    private static void ReadLarge(int first, Large large, int[] result) => result[0] = first + large.Last;

    private static void Reverse(int[] values)
    {
        int[] shared = Block.DynamicShared<int>();
        int i = Block.ThreadIndex.X;
        shared[i] = values[i];
        Block.Barrier();
        values[i] = shared[shared.Length - 1 - i];
    }

    private record struct Padded(byte First, long Middle, bool Last);

    [StructLayout(LayoutKind.Explicit)]
    private struct Large
    {
        [FieldOffset(600)]
        public int Last;
    }
}
