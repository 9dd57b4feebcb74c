using System.Reflection;
using Cudafy;
using Cudafy.Host;
using Cudafy.Translator;

namespace Cilica.Tests;

/// <summary>Uses both APIs of the net45 build, by each route on which Mono differs from .NET.</summary>
internal static class Program
{
    private static int bias = 100;

    private static int Main()
    {
        Device device = Device.Default;
        Console.WriteLine($"On {device}");
        bool passed = Check("typed launch with a static field", TypedLaunch(device), 103, 106, 109)
            & Check("structs that the marshaller lays out differently", HostStructs(device), 0, 'b' + 7)
            & Check("barriers and shuffles", Cooperate(device), 496, 1520, 2544, 3568)
            & Check("a loop on a stream, with slices and pinned memory", OnStream(device).Result, 0, 20, 30)
            & Check("fault", Fault(device), 5, 3)
            & Check("an assembly loaded from bytes", FromBytes(device), 103, 106)
            & Check("a module file", FromModuleFile(device), 4, 9, 1)
            & Check("dynamic CUDAfy launch", DynamicLaunch(), 1, 4, 9);

        // The process must end cleanly with work in flight.
        DeviceArray<int> cells = device.Allocate<int>(1 << 12);
        device.CreateStream().For(cells.Length, i => cells[i] = i);
        return passed ? 0 : 1;
    }

    private static bool Check(string name, int[] actual, params int[] expected)
    {
        bool same = actual.SequenceEqual(expected);
        Console.WriteLine($"{(same ? "ok" : "FAILED")}: {name}: {string.Join(" ", actual)}");
        return same;
    }

    private static int[] TypedLaunch(Device device)
    {
        using DeviceArray<int> values = device.Upload([1, 2, 3]);
        device.Launch(1, 3, Scale, values, 3);
        return values.ToArray();
    }

    private static int[] HostStructs(Device device)
    {
        Item[,] items = { { new Item(false, 'a', 3), new Item(true, 'b', 7) } };
        var sums = new int[2];
        device.Launch(1, 2, Sum, items, sums);
        return sums;
    }

    private static int[] Cooperate(Device device)
    {
        var sums = new int[4];
        device.Launch(2, 64, SumWarps, sums);
        return sums;
    }

    private static async Task<int[]> OnStream(Device device)
    {
        using DeviceStream stream = device.CreateStream();
        using PinnedArray<int> host = device.AllocatePinned<int>(3);
        // Left to the finalizer.
        DeviceArray<int> tail = device.Upload([1, 2, 3]).Slice(1);
        stream.For(tail.Length, i => tail[i] *= 10);
        stream.Copy(tail, host.Slice(1, 2));
        await stream;
        return host.ToArray();
    }

    private static int[] Fault(Device device)
    {
        try
        {
            using DeviceArray<int> values = device.Allocate<int>(3);
            device.Launch(1, 1, Poke, values, 5);
            device.Synchronize();
            return [];
        }
        catch (KernelFaultException fault)
        {
            return [(int)fault.Index!, (int)fault.Length!];
        }
    }

    private static int[] DynamicLaunch()
    {
        using GPGPU gpu = CudafyHost.GetDevice(eGPUType.Emulator);
        gpu.LoadModule(CudafyTranslator.Cudafy());
        int[] values = [1, 2, 3];
        int[] onDevice = gpu.CopyToDevice(values);
        gpu.Launch(1, 3).Square(onDevice);
        gpu.CopyFromDevice(onDevice, values);
        return values;
    }

    private static int[] FromBytes(Device device)
    {
        Assembly copy = Assembly.Load(File.ReadAllBytes(typeof(Program).Assembly.Location));
        MethodInfo scale = copy.GetType(typeof(Program).FullName)
            .GetMethod(nameof(Scale), BindingFlags.NonPublic | BindingFlags.Static);
        using DeviceArray<int> values = device.Upload([1, 2]);
        device.Launch(1, 2, Kernel.From(scale), values, 3);
        return copy.Location.Length == 0 ? values.ToArray() : [];
    }

    private static int[] FromModuleFile(Device device)
    {
        CudafyTranslator.Cudafy(typeof(Program)).Serialize("noyaux é");
        CudafyModule module = CudafyModule.Deserialize("noyaux é");
        using GPGPU gpu = CudafyHost.GetDevice(device);
        gpu.LoadModule(module);
        int[] values = [2, 3];
        gpu.Launch(1, 2, nameof(Square), values);
        return [.. values, module.TryVerifyChecksums() ? 1 : 0];
    }

    private static void Scale(DeviceArray<int> values, int factor) =>
        values[Grid.Index.X] = values[Grid.Index.X] * factor + bias;

    private static void Sum(Item[,] items, int[] sums)
    {
        Item item = items[0, Grid.Index.X];
        sums[Grid.Index.X] = item.Counts ? item.Letter + item.Number : 0;
    }

    private static void SumWarps(int[] sums)
    {
        int[] shared = Block.AllocateShared<int>(2);
        int me = Block.ThreadIndex.X, sum = Grid.Index.X;
        for (int delta = 16; delta > 0; delta /= 2)
            sum += Warp.ShuffleDown(sum, delta);
        if (Warp.Lane == 0)
            shared[me / Warp.Size] = sum;
        Block.Barrier();
        if (me < 2)
            sums[2 * Block.Index.X + me] = shared[me];
    }

    private static void Poke(DeviceArray<int> values, int index) => values[index] = 1;

    [Cudafy]
    private static void Square(GThread thread, int[] values) =>
        values[thread.threadIdx.x] *= values[thread.threadIdx.x];

    private readonly struct Item(bool counts, char letter, byte number)
    {
        public readonly bool Counts = counts;
        public readonly char Letter = letter;
        public readonly byte Number = number;
    }
}
