using System.Numerics;
using System.Runtime.InteropServices;

namespace Cilica.Benchmarks;

/// <summary>The yardstick of bandwidth: copies that touch as much memory as a workload does.</summary>
internal static unsafe class CopyLoop
{
    public const string Name = "copy";

    private const int Page = 4096;

    /// <summary>The bytes that each copy reads and writes, together.</summary>
    public static long Traffic(Problem problem) => 2L * Page * Pages(problem);

    public static Contender[] Enter(Device device, Problem problem) => device.Properties.IsGpu
        ? [OnGpu(device, Pages(problem) * Page)]
        : [OnCpu(Pages(problem), Cached), OnCpu(Pages(problem), Streaming)];

    private static int Pages(Problem problem) => (int)(problem.Footprint / 2 / Page) + 1;

    private static Contender OnGpu(Device device, int bytes)
    {
        DeviceArray<byte> from = device.Allocate<byte>(bytes), to = device.Allocate<byte>(bytes);
        return new(Name, new Trial(() => device.Copy(from, to), to.ToArray, from, to), device.Synchronize);
    }

    private static Contender OnCpu(int pages, Action<nint, nint, int> copy)
    {
        // The half page between them keeps loads and stores from sharing the low bits of their addresses.
        int bytes = pages * Page;
        byte[] memory = GC.AllocateArray<byte>(2 * bytes + 2 * Page, pinned: true);
        memory.AsSpan().Fill(1);
        nint from = (Marshal.UnsafeAddrOfPinnedArrayElement(memory, 0) + Page - 1) & -Page;
        nint to = from + bytes + Page / 2;
        int cores = Environment.ProcessorCount;
        void Share(int core)
        {
            int start = (int)((long)pages * core / cores) * Page, end = (int)((long)pages * (core + 1) / cores) * Page;
            copy(from + start, to + start, end - start);
        }
        return new(Name, new Trial(() => Parallel.For(0, cores, Share), () => memory), () => { });
    }

    private static void Cached(nint from, nint to, int bytes)
    {
        for (nint i = 0; i < bytes; i += 2 * Vector<byte>.Count)
        {
            Vector<byte>* source = (Vector<byte>*)(from + i), destination = (Vector<byte>*)(to + i);
            (destination[0], destination[1]) = (source[0], source[1]);
        }
    }

    private static void Streaming(nint from, nint to, int bytes)
    {
        for (nint i = 0; i < bytes; i += Vector<byte>.Count)
            Vector.LoadAligned((byte*)(from + i)).StoreAlignedNonTemporal((byte*)(to + i));
    }
}
