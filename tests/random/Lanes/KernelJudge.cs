using System.Reflection;

namespace Cilica.RandomPrograms;

/// <summary>Launches one generated kernel in several shapes, and lists how it differs from its twin.</summary>
internal sealed class KernelJudge(Device device, Type program, int seed)
{
    private const int Launches = 6, FirstArray = 6;

    private readonly Dice dice = new(seed);
    private readonly MethodInfo twin = program.GetMethod("Twin")!;
    private readonly MethodInfo? run = program.GetMethod("Run");
    private readonly bool isFlat = (bool)program.GetField("IsFlat")!.GetValue(null)!;
    private readonly bool isPlain = (bool)program.GetField("IsPlain")!.GetValue(null)!;

    public int FaultsCompared { get; private set; }

    public IEnumerable<string> Differences()
    {
        for (int launch = 0; launch < Launches; launch++)
        {
            int n = launch switch
            {
                0 => dice.Between(1, 40),
                1 => dice.Pick(64, 128, 256, 1024),
                2 => dice.Between(600, 2100),
                _ when isPlain => dice.Pick(dice.Between(2000, 4200), 2048, 3072),
                _ => dice.Between(30, 400),
            };
            Dim3 block = isFlat
                ? dice.Pick(1, 7, 32, 33, 64, 64, 100, 128, KernelWriter.MaxBlock)
                : dice.Pick<Dim3>(new(16, 16), new(32, 8), new(8, 8), new(5, 3), new(64, 2), new(1, 40));
            int w = isPlain && n > 1000 ? dice.Pick(64, 100, 128, 256, 255) : dice.Pick(1, 3, 16, 17, 32, 64, 100);
            var shape = new Shape(n, w, dice.Below(8), launch == Launches - 1 ? 1 : 0, block, (int)dice.Bits());
            if (Compare(shape) is string difference)
                return [$"{shape}: {difference}"];
        }
        return [];
    }

    private static object? Call(MethodInfo method, params object[] arguments) =>
        method.Invoke(null, BindingFlags.DoNotWrapExceptions, null, arguments, null);

    // Whole numbers where atomics add reals, so that the sums are exact.
    private static object Element(Type type, Dice data, bool isWhole)
    {
        long bits = isWhole ? data.Between(-50, 50) : data.Integer();
        double real = isWhole ? bits : data.Percent(80) ? data.Between(-999, 999) / 7.0 : data.Real();
        return Type.GetTypeCode(type) switch
        {
            TypeCode.SByte => (sbyte)bits,
            TypeCode.Byte => (byte)bits,
            TypeCode.Int16 => (short)bits,
            TypeCode.UInt16 => (ushort)bits,
            TypeCode.Char => (char)bits,
            TypeCode.Int32 => (int)bits,
            TypeCode.UInt32 => (uint)bits,
            TypeCode.Int64 => bits,
            TypeCode.UInt64 => (ulong)bits,
            TypeCode.Single => (float)real,
            TypeCode.Double => real,
            _ => ((float)real, (int)bits, (short)data.Bits()),
        };
    }

    private ParameterInfo[] Parameters => [.. twin.GetParameters().SkipWhile(parameter => parameter.Name != "n")];

    private object[] Arguments(Shape shape)
    {
        var data = new Dice(shape.Data);
        int[] order = [.. Enumerable.Range(0, shape.N).OrderBy(_ => data.Bits())];
        List<object> arguments = [shape.N, shape.W, shape.M, (float)data.Real(), data.Integer(), order];
        var lengths = (int[])Call(program.GetMethod("Lengths")!, shape.N, shape.W, shape.M, shape.Cut)!;
        Array? twice = null;
        foreach ((ParameterInfo parameter, int length) in Parameters[FirstArray..].Zip(lengths))
        {
            bool Is(string kind) => parameter.Name!.StartsWith(kind, StringComparison.Ordinal);
            Type type = parameter.ParameterType.GetElementType()!;
            var array = Array.CreateInstance(type, length);
            for (int i = 0; i < length; i++)
                array.SetValue(Element(type, data, isWhole: Is("total")), i);
            arguments.Add(Is("twice") && shape.Data % 2 == 0 ? twice ??= array : array);
        }
        return [.. arguments];
    }

    private string? Compare(Shape shape)
    {
        (int across, int down) = isFlat ? (shape.N, 1) : (shape.W, (shape.N + shape.W - 1) / shape.W);
        // A grid-stride loop comes round again where the grid is too small. Other kernels leave some elements undone.
        if (run is not null && isFlat && shape.Data % 5 == 0)
            across = across / 3 + 1;
        var grid = new Dim3((across + shape.Block.X - 1) / shape.Block.X, (down + shape.Block.Y - 1) / shape.Block.Y);

        object[] onHost = Arguments(shape), onDevice = Arguments(shape);
        List<Fault> faults = [.. Positions(grid).SelectMany(block => RunBlock(grid, shape.Block, block, onHost))];
        try
        {
            Launch(grid, shape, onDevice);
        }
        catch (KernelFaultException fault)
        {
            FaultsCompared++;
            // A loop's grid is the device's own choice.
            return faults.Exists(each => each.Kind == fault.Kind
                && (run is null || (each.Block, each.Thread) == (fault.BlockIndex, fault.ThreadIndex)))
                ? null
                : $"{fault.Message}\nThe CLR has: {string.Join(", ", faults.Take(5))}";
        }
        if (faults.Count > 0)
            return $"no fault, but the CLR has {faults[0]}";

        // As text, all NaNs are equal and the two zeros are not.
        return (
            from at in Enumerable.Range(FirstArray, onHost.Length - FirstArray)
            from i in Enumerable.Range(0, ((Array)onHost[at]).Length)
            let expected = $"{((Array)onHost[at]).GetValue(i)}"
            let actual = $"{((Array)onDevice[at]).GetValue(i)}"
            where expected != actual
            select $"{Parameters[at].Name}[{i}] is {actual}, not {expected}").FirstOrDefault();
    }

    // Device arrays are aligned, and plain ones often are not.
    private void Launch(Dim3 grid, Shape shape, object[] arguments)
    {
        Dictionary<object, dynamic> uploaded = arguments.OfType<Array>().Distinct()
            .Where(_ => run is null || shape.Data % 7 != 0)
            .ToDictionary(object (array) => array, array => device.Upload((dynamic)array));
        object[] given = [.. arguments.Select(object (each) => uploaded.GetValueOrDefault(each, each))];
        try
        {
            if (run is null)
                Call(program.GetMethod("Loop")!, [device, .. given]);
            else
                device.Launch(grid, shape.Block, Kernel.From(run), given);
            device.Synchronize();
            foreach ((object array, dynamic copy) in uploaded)
                copy.CopyTo((dynamic)array);
        }
        finally
        {
            foreach (IDisposable copy in uploaded.Values)
                copy.Dispose();
        }
    }

    private static IEnumerable<Dim3> Positions(Dim3 size) =>
        Enumerable.Range(0, size.X * size.Y).Select(i => new Dim3(i % size.X, i / size.X, 0));

    /// <summary>The faults that a device might report: all those before the barrier at which the block stops.</summary>
    private List<Fault> RunBlock(Dim3 grid, Dim3 size, Dim3 block, object[] arguments)
    {
        Dictionary<string, Array> shared = [];
        var slots = new long[size.X * size.Y];
        IEnumerator<bool> Start(Dim3 thread) => ((IEnumerable<bool>)Call(
            twin,
            [
                new Dim3(block.X * size.X + thread.X, block.Y * size.Y + thread.Y), new Dim3(grid.X * size.X), block,
                thread, size, shared, slots, .. arguments,
            ])!).GetEnumerator();

        List<(Dim3 Index, IEnumerator<bool> Steps)> threads = [.. Positions(size).Select(at => (at, Start(at)))];
        List<Fault> faults = [];
        do
        {
            threads.RemoveAll(thread =>
            {
                try
                {
                    return !thread.Steps.MoveNext();
                }
                catch (SystemException error)
                {
                    faults.Add(new(Judge.KindOf(error), block, thread.Index));
                    return true;
                }
            });
        }
        while (threads.Count > 0 && !(faults.Count > 0 && threads[0].Steps.Current));
        return faults;
    }

    /// <summary>One launch. One array is shorter by <c>Cut</c>, and <c>Data</c> seeds the arrays.</summary>
    private sealed record Shape(int N, int W, int M, int Cut, Dim3 Block, int Data);

    private sealed record Fault(FaultKind Kind, Dim3 Block, Dim3 Thread)
    {
        public override string ToString() => $"{Kind} at thread {Thread} of block {Block}";
    }
}
