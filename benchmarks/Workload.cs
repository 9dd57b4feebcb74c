namespace Cilica.Benchmarks;

/// <summary>One way to do a workload, with its data in place.</summary>
/// <param name="Run">Starts the work once. It need not wait.</param>
/// <param name="Result">Fetches the output.</param>
/// <param name="Buffers">What to free afterwards.</param>
internal sealed record Trial(Action Run, Func<Array> Result, params IDisposable[] Buffers);

/// <summary>A problem, written the plain way for Cilica and for each peer.</summary>
/// <remarks>
/// To add one, put a subclass in Workloads/. It is found by reflection, and its constructor is told whether to take the
/// size for a GPU. The first result of <see cref="OnDotNet"/> is what the others must give.
/// </remarks>
internal abstract class Workload
{
    protected const int BlockSize = 256;

    public abstract Trial OnCilica(Device device);

    public abstract Trial OnIlgpu(Accelerator accelerator);

    public abstract Trial OnDotNet();

    protected static int BlocksFor(int threads) => (threads + BlockSize - 1) / BlockSize;

    /// <summary>Parallel.For with one delegate call a range, and enough ranges to even out the cores' loads.</summary>
    protected static void ForRanges(int count, Action<int, int> body)
    {
        int ranges = Math.Min(count, 16 * Environment.ProcessorCount);
        Parallel.For(0, ranges, i => body((int)((long)count * i / ranges), (int)((long)count * (i + 1) / ranges)));
    }

    protected static float[] RandomFloats(int count, int seed)
    {
        var random = new Random(seed);
        var values = new float[count];
        for (int i = 0; i < count; i++)
            values[i] = random.NextSingle();
        return values;
    }
}
