// Runs on two OpenCL devices of one platform, behind the limits of layer.c.
using System.Runtime.CompilerServices;
using Cilica;

Device first = Device.Get(DeviceKind.OpenCL, 0), second = Device.Get(DeviceKind.OpenCL, 1);
int failures = 0;

Check("the limits are in force", first.Properties is { MaxThreadsPerBlock: 256, HasInt64Atomics: false });
Check("one platform", first.Properties.Platform == second.Properties.Platform);

// Often enough for the kernel to count as hot.
using DeviceArray<int> counts = first.Allocate<int>(1000);
for (int round = 0; round < 100; round++)
    first.For(counts.Length, i => counts[i] += i);
Check("a loop fits the kernel's groups", counts.ToArray().SequenceEqual(Enumerable.Range(0, 1000).Select(i => 100 * i)));

var table = new int[40, 50];
first.For(40, 50, (row, column) => table[row, column] = 50 * row + column);
Check("so does one in two dimensions", table.Cast<int>().SequenceEqual(Enumerable.Range(0, 2000)));

using DeviceArray<int> copy = second.Allocate<int>(counts.Length);
counts.CopyTo(copy);
second.For(copy.Length, i => copy[i]++);
Check("data moves to the second device", copy.ToArray().SequenceEqual(counts.ToArray().Select(each => each + 1)));

var sum = new int[1];
first.Launch(3, 64, SumWarps, sum);
Check("barriers, warps and atomics need no 64-bit atomics", sum[0] == 191 * 192 / 2);
Refused<KernelFaultException>("nor do faults", "Index 1", () => first.For(2, i => sum[i] = 0));
Refused<ArgumentException>("a block too large for the kernel", "allows 64", () => first.Launch(1, 128, SumWarps, sum));

var wide = new long[1];
Refused<KernelTranslationException>("a 64-bit atomic", "64-bit atomic",
    () => first.For(8, i => Interlocked.Add(ref wide[0], i)));

var fits = default(Bytes896);
fits[895] = 7;
first.Launch(1, 1, TakeLast, fits, sum);
Check("arguments near the limit", sum[0] == 7);
Refused<KernelTranslationException>("arguments over it", "allows 1024",
    () => first.Launch(1, 1, TakeTwo, fits, fits, sum));
return failures;

void Check(string name, bool holds)
{
    Console.WriteLine($"{(holds ? "ok" : "FAILED")}: {name}");
    failures += holds ? 0 : 1;
}

void Refused<TError>(string name, string words, Action action) where TError : Exception
{
    try
    {
        action();
        Check(name, false);
    }
    catch (TError error)
    {
        Check($"{name}: {error.Message}", error.Message.Contains(words, StringComparison.OrdinalIgnoreCase));
    }
}

static void SumWarps(int[] total)
{
    int value = Grid.Index.X;
    for (int delta = 16; delta > 0; delta /= 2)
        value += Warp.ShuffleDown(value, delta);
    Block.Barrier();
    if (Warp.Lane == 0)
        Atomic.Add(ref total[0], value);
}

static void TakeLast(Bytes896 bytes, int[] result) => result[0] = bytes[895];

static void TakeTwo(Bytes896 one, Bytes896 other, int[] result) => result[0] = one[result[0]] + other[result[0]];

[InlineArray(896)]
internal struct Bytes896
{
    private byte element;
}
