// Finds a kernel's mistake on the Emulator, and shows the code that a GPU would run.
using Cilica;

Device emulator = Device.Get(DeviceKind.Emulator);
var sums = new int[2];

emulator.Launch(2, Kernels.BlockSize, Kernels.SumBlocks, Enumerable.Range(1, 128).ToArray(), sums);
Console.WriteLine($"Sums on {emulator}: {sums[0]} and {sums[1]}");

Console.WriteLine("\nThe start of the PTX, with its line numbers:");
foreach (string line in Kernel.From(Kernels.SumBlocks).GetPtx().Split('\n').Take(40))
    Console.WriteLine(line);

try
{
    // The kernel assumes that every block is full.
    emulator.Launch(2, Kernels.BlockSize, Kernels.SumBlocks, new int[100], sums);
    return 1;
}
catch (KernelFaultException fault)
{
    Console.WriteLine($"\n{fault.Message}\n{fault.InnerException?.StackTrace}");
    return 0;
}

internal static class Kernels
{
    public const int BlockSize = 64;

    public static void SumBlocks(int[] values, int[] sums)
    {
        int[] partial = Block.AllocateShared<int>(BlockSize);
        int me = Block.ThreadIndex.X;

        // Set a breakpoint here, with a condition such as `me == 36`.
        partial[me] = values[Grid.Index.X];
        for (int half = BlockSize / 2; half > 0; half /= 2)
        {
            Block.Barrier();
            if (me < half)
                partial[me] += partial[me + half];
        }
        if (me == 0)
        {
            sums[Block.Index.X] = partial[0];
            Console.WriteLine($"Block {Block.Index.X} has the sum {partial[0]}.");
        }
    }
}
