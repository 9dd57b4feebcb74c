using Cilica;
using Cudafy;

namespace Sample;

public static class Kernels
{
    static readonly int[] Cubes = Enumerable.Range(0, 8).Select(i => i * i * i).ToArray();
    static readonly int[] SameCubes = Cubes;
    static readonly (byte, long, byte)[] Mixed = [(1, 2, 3), (4, 5, 6)];
    static int scale = 1;
    static int launches;

    public static void SetScale(int value) => scale = value;

    public static int Launches() => launches;

    public static int FirstCube() => Cubes[0];

    [Cudafy]
    public static void Marked(int[] values) => values[0] = Helper(values);

    [Cudafy]
    static int Helper(int[] values) => values.Length;

    [Cudafy(eCudafyType.Device)]
    static void MarkedHelper(GThread thread, int[] values) => values[0] = thread.threadIdx.x;

    public static void Lookup(int[] values)
    {
        Store(values, Cubes[values[Grid.Index.X]] * scale);
        Interlocked.Increment(ref launches);
    }

    static void Store(int[] values, int value) => values[Grid.Index.X] = value;

    public static void WriteThroughAlias(int[] values)
    {
        Cubes[0] = 77;
        values[Grid.Index.X] = SameCubes[0];
    }

    public static void ReadMixed(long[] values) =>
        values[Grid.Index.X] = Mixed[1].Item1 * 100 + Mixed[1].Item2 * 10 + Mixed[1].Item3;

    static void Launched(int[] values) => values[0] = 1;

    public static void Run(Device device, int[] values, bool both)
    {
        Action<int> onHost = i => File.Delete($"{i}");
        device.Launch(1, both ? 1 : 2, Launched, values);
        device.For(both ? values.Length : 1, i => values[i] = i);
        onHost(0);
    }
}

public static class Wrong
{
    public static void Allocates(int[] values) => values[0] = Count(values);

    static int Count(int[] values) => Environment.ProcessId + values[0]; // refused

    public static void Recurses(int[] values) => values[0] = Fibonacci(values[0]);

    static int Fibonacci(int n) => n < 2 ? n : Fibonacci(n - 1) + Fibonacci(n - 2);

    public static void UsesLibrary(int[] values) => values[0] = Absent.Answer();
}

public static class BrokenTable
{
    static readonly int[] Table = Load();

    static int[] Load() => throw new InvalidOperationException("no table today");

    public static void Read(int[] values) => values[0] = Table[0];
}
