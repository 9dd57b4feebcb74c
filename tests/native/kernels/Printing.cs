using Cilica;

namespace Conformance;

public static class Printing
{
    public static void PrintNumbers(int n, double third)
    {
        Console.Write($"{-n} {n > 0} {(char)('a' + n)} é😀 {ulong.MaxValue - (uint)n} [{n,4}|{"s" + n,-4}] ");
        Console.WriteLine("{{{0:F3}}} {1:X4} {1:D3} {2,12:N1} {0:E2}", third, (short)-n, n * 1234567);
        Console.WriteLine($"{third} {(float)third} {third * 3e14} {third * 3e20} {third * 3e-4} {third * 3e-5}");
        Console.WriteLine($"{n * 1e15} {n * 1e16} {n * 1e17} {n * 1e7f} {n * 1e8f} {n * 1e9f} {-n / 0.0} {(Half)n}");
#pragma warning disable CA2241 // A format of C, as CUDAfy programs write.
        Console.WriteLine("%03d %.1f", n, third);
    }

    public static void PrintThenDivide(int[] values)
    {
        Block.Barrier();
        Console.WriteLine($"thread {Block.ThreadIndex.X}");
        Block.Barrier();
        values[1 + Block.ThreadIndex.X] /= values[0];
    }
}
