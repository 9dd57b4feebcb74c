using System.Reflection;

namespace Cilica.Benchmarks;

/// <summary>What limits a workload's speed.</summary>
internal enum Bound { Compute, Barriers, Memory, Atomics }

internal enum Size { Large, Odd, Small }

/// <summary>Chooses a length for one size and kind of device.</summary>
internal readonly record struct Scale(Size Size, bool OnGpu)
{
    public int Of(int small, int cpu, int gpu) => Size switch
    {
        Size.Small => small,
        Size.Odd => (OnGpu ? gpu : cpu) / 10 * 7 | 1,
        _ => OnGpu ? gpu : cpu,
    };
}

/// <summary>A class of Kernels/, and the way to make its data.</summary>
/// <remarks>
/// The class has a <c>Kernel</c>, and an <c>Element</c> that takes one or two indices and then the same arguments.
/// .NET runs the latter, and its result is what the others must give. Each file of Peers/ has a twin of the same name.
/// </remarks>
internal sealed record Workload(Type Code, Bound Bound, Func<Scale, Problem> Pose)
{
    public string Name => Code.Name;

    public MethodInfo Kernel => Code.GetMethod(nameof(Kernel))!;

    public MethodInfo Element => Code.GetMethod(nameof(Element))!;

    /// <summary>The error allowed to Cilica. It is zero unless the kernel has transcendental functions.</summary>
    public double Tolerance { get; init; }
}

/// <summary>A workload's data at one size.</summary>
/// <param name="Elements">The indices for which <c>Element</c> is called.</param>
/// <param name="Arguments">Numbers and arrays. The last is the output, as it is before the run.</param>
internal sealed record Problem(Dim3 Elements, params object[] Arguments)
{
    private readonly Dim3? grid;

    public Dim3 Block { get; init; } = Elements.Y == 1 ? 256 : new Dim3(32, 8);

    public Dim3 Grid
    {
        get => grid ?? GridOf(Block);
        init => grid = value;
    }

    /// <summary>Whether each thread does one element and shares nothing, so that a peer may choose its block.</summary>
    public bool TakesAnyBlock => grid is null && Elements.Y == 1;

    /// <summary>Whether the kernel reads its output too.</summary>
    public bool InPlace { get; init; }

    /// <summary>Above 1 where .NET would take seconds. Element i must then write output i.</summary>
    public int CheckEvery { get; init; } = 1;

    public Array Output => (Array)Arguments[^1];

    public long Footprint => Arguments.OfType<Array>().Sum(array => (long)Data.BytesOf(array).Length);

    /// <summary>The bytes that one run must read and write.</summary>
    public long Traffic => Footprint + (InPlace ? Data.BytesOf(Output).Length : 0);

    public Dim3 GridOf(Dim3 block) => new((Elements.X + block.X - 1) / block.X, (Elements.Y + block.Y - 1) / block.Y);
}
