using System.Numerics;
using System.Runtime.InteropServices;
using ILGPU;
using ILGPU.Algorithms;
using ILGPU.Algorithms.RadixSortOperations;
using ILGPU.Algorithms.ScanReduceOperations;
using ILGPU.Runtime;

namespace Cilica.Benchmarks;

/// <summary>Reduce, scan and sort of integers, and the matrix product, against each peer in turn.</summary>
/// <remarks>Every sort's time includes a copy of its input. Our scan's includes the making of its result.</remarks>
internal sealed class Libraries(Device device, IlgpuPeer? ilgpu)
{
    public const string Name = "libraries";

    private NvidiaLibraries? nvidia;

    public IEnumerable<Overhead> Run()
    {
        if (device.Kind == DeviceKind.Cuda)
            Failures.Try("CUB and cuBLAS", () => nvidia = new());
        int[] powers = device.Properties.IsGpu ? [14, 20, 26] : [12, 18, 24];
        return [.. powers.SelectMany(Primitives), .. nvidia is null ? [] : Product(2048)];
    }

    private static IEnumerable<Overhead> Race(string name, int[] expected, Contender[] contenders)
    {
        double[] seconds = Overhead.CheckAndMeasure(contenders, expected, Timing.CilicaWarmUp);
        return contenders.Index().Skip(1).Select(
            peer => new Overhead(name, seconds[0], peer.Item.Name, seconds[peer.Index]));
    }

    // As fast as all cores can read.
    private static int SumInVectors(int[] values)
    {
        int total = 0;
        ParallelFor.OverRanges(values.Length / Vector<int>.Count, (from, to) =>
        {
            Vector<int> sum = default;
            foreach (Vector<int> each in MemoryMarshal.Cast<int, Vector<int>>(values.AsSpan())[from..to])
                sum += each;
            Interlocked.Add(ref total, Vector.Sum(sum));
        });
        return total;
    }

    private static void ScanInLoop(int[] values, int[] sums)
    {
        for (int i = 0, sum = 0; i < values.Length; i++)
            sums[i] = sum += values[i];
    }

    private static void CopyAndSort(int[] values, int[] sorted)
    {
        values.CopyTo(sorted);
        Array.Sort(sorted);
    }

    private Overhead[] Primitives(int power)
    {
        int[] keys = new int[1 << power], sums = new int[keys.Length], sorted = new int[keys.Length];
        new Random(power).NextBytes(MemoryMarshal.AsBytes(keys.AsSpan()));
        int[] small = [.. keys.Select(key => key >> 24)], total = [0];
        ScanInLoop(small, sums);
        CopyAndSort(keys, sorted);

        using DeviceArray<int> ourKeys = device.Upload(keys), ourSmall = device.Upload(small);
        using DeviceArray<int> ourSorted = device.Allocate<int>(keys.Length);
        void Sort()
        {
            ourKeys.CopyTo(ourSorted);
            ourSorted.Sort();
        }
        Contender Ours(Action run, Func<Array> result) => new("Cilica", new(run, result), device.Synchronize);

        Overhead[] RaceOne(
            string kind, int[] values, int[] expected, Contender ours, string plain, Action<int[]> onHost)
        {
            int[] result = new int[expected.Length];
            return [.. Race($"{kind} 2^{power}", expected, [
                ours,
                .. device.Properties.IsGpu
                    ? []
                    : new Contender[] { new(plain, new(() => onHost(result), () => result), () => { }) },
                .. ilgpu is null ? [] : new[] { OnIlgpu(ilgpu.Accelerator, kind, values, expected.Length) },
                .. nvidia is null ? [] : new[] { nvidia.Enter("CUB", kind, values, values.Length, expected.Length) }])];
        }

        return
        [
            .. RaceOne(
                "reduce", small, [sums[^1]], Ours(() => total[0] = ourSmall.Sum(), () => total), "vectors on all cores",
                result => result[0] = SumInVectors(small)),
            .. RaceOne(
                "scan", small, sums,
                Ours(() => ourSmall.InclusiveScan().Dispose(), () => ourSmall.InclusiveScan().ToArray()),
                "a plain loop", result => ScanInLoop(small, result)),
            .. RaceOne(
                "sort", keys, sorted, Ours(Sort, ourSorted.ToArray), "Array.Sort", result => CopyAndSort(keys, result)),
        ];
    }

    private static Contender OnIlgpu(Accelerator accelerator, string kind, int[] values, int results)
    {
        AcceleratorStream stream = accelerator.DefaultStream;
        MemoryBuffer1D<int, Stride1D.Dense> input = accelerator.Allocate1D(values);
        MemoryBuffer1D<int, Stride1D.Dense> output = accelerator.Allocate1D<int>(results);
        MemoryBuffer1D<int, Stride1D.Dense> scratch = accelerator.Allocate1D<int>(
            accelerator.ComputeRadixSortTempStorageSize<int, AscendingInt32>(values.Length));
        Reduction<int, Stride1D.Dense> reduce = accelerator.CreateReduction<int, Stride1D.Dense, AddInt32>();
        Scan<int, Stride1D.Dense, Stride1D.Dense> scan =
            accelerator.CreateScan<int, Stride1D.Dense, Stride1D.Dense, AddInt32>(ScanKind.Inclusive);
        RadixSort<int, Stride1D.Dense> sort = accelerator.CreateRadixSort<int, Stride1D.Dense, AscendingInt32>();
        void Run()
        {
            if (kind == "reduce")
            {
                reduce(stream, input.View, output.View);
                output.GetAsArray1D();
            }
            else if (kind == "scan")
            {
                scan(stream, input.View, output.View, scratch.View);
            }
            else
            {
                input.View.CopyTo(stream, output.View);
                sort(stream, output.View, scratch.View);
            }
        }
        return new("ILGPU", new(Run, output.GetAsArray1D, input, output, scratch), accelerator.Synchronize);
    }

    // Products of small whole numbers are exact in any order, so the two must agree.
    private Overhead[] Product(int side)
    {
        float[] values = [.. Data.Floats(side * side, 1).Select(x => MathF.Floor(4 * x))];
        using DeviceArray<float> flat = device.Upload(values);
        using DeviceArray2D<float> matrix = flat.Reshape(side, side), product = Linear.Multiply(matrix, matrix);
        DeviceArray<int> bits = product.Flatten().Reinterpret<int>();
        return [.. Race($"product {side}, {device.LastMathLibrary}", bits.ToArray(), [
            new("Cilica", new(() => Linear.Multiply(matrix, matrix, product), bits.ToArray), device.Synchronize),
            nvidia!.Enter("cuBLAS", "square", flat.Reinterpret<int>().ToArray(), side, values.Length)])];
    }
}
