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
            & Check("fault", Fault(device), 5, 3)
            & Check("dynamic CUDAfy launch", DynamicLaunch(), 1, 4, 9);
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

    private static int[] Fault(Device device)
    {
        try
        {
            device.Launch(1, 1, Poke, new int[3], 5);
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

    private static void Scale(DeviceArray<int> values, int factor) =>
        values[Grid.Index.X] = values[Grid.Index.X] * factor + bias;

    private static void Sum(Item[,] items, int[] sums)
    {
        Item item = items[0, Grid.Index.X];
        sums[Grid.Index.X] = item.Counts ? item.Letter + item.Number : 0;
    }

    private static void Poke(int[] values, int index) => values[index] = 1;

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
