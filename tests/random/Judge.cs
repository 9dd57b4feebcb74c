using System.Reflection;

namespace Cilica.RandomPrograms;

/// <summary>Runs the methods of one generated class on a device and on the CLR, and lists how they differ.</summary>
internal sealed class Judge(Device device, Type program)
{
    /// <summary>The method that reports the structs' sizes and offsets, and the arguments passed by value.</summary>
    private const int Layouts = -1;
    private const int BlockSize = 32;
    private const int Blocks = (ProgramWriter.Inputs / BlockSize) + 1;

    private readonly Kernel kernel = Kernel.From(program.GetMethod("Run")!);

    public int FaultsCompared { get; private set; }

    public IEnumerable<string> Differences(int methodCount) =>
        from method in Enumerable.Range(Layouts, methodCount + 1)
        let difference = Compare(method)
        where difference != null
        select $"{(method == Layouts ? nameof(Layouts) : $"M{method}")}: {difference}";

    public static FaultKind KindOf(Exception error) => error switch
    {
        IndexOutOfRangeException => FaultKind.IndexOutOfRange,
        DivideByZeroException => FaultKind.DivideByZero,
        OverflowException => FaultKind.Overflow,
        InvalidOperationException => FaultKind.Throw,
        _ => throw new InvalidOperationException("A generated method threw what none should.", error),
    };

    private T Call<T>(string name, params object[] arguments) =>
        (T)program.GetMethod(name)!.Invoke(null, BindingFlags.DoNotWrapExceptions, null, arguments, null)!;

    private string? Compare(int method)
    {
        object[] onHost = Call<object[]>("Arguments"), onDevice = Call<object[]>("Arguments");
        Dictionary<int, long> expected = [];
        Dictionary<int, FaultKind> faults = [];
        for (int input = 0; input < ProgramWriter.Inputs; input++)
        {
            try
            {
                expected[input] = Call<long>("Eval", [method, input, .. onHost]);
            }
            catch (SystemException error)
            {
                faults[input] = KindOf(error);
            }
        }

        var results = new long[ProgramWriter.Inputs];
        if (Launch(method, [.. expected.Keys], results, onDevice) is KernelFaultException unexpected)
            return $"the CLR does not throw, but: {unexpected.Message}";
        foreach ((int input, long value) in expected)
        {
            if (results[input] != value)
                return $"input {input} gives 0x{results[input]:X}, and on the CLR 0x{value:X}";
            if (Call<long>("Digest", [input, .. onDevice]) != Call<long>("Digest", [input, .. onHost]))
                return $"input {input} leaves other values in memory than on the CLR";
        }

        // A launch reports one fault, so each needs a launch of its own.
        foreach ((int input, FaultKind kind) in faults.GroupBy(fault => fault.Value).SelectMany(same => same.Take(3)))
        {
            FaultsCompared++;
            KernelFaultException? fault = Launch(method, [input], results, Call<object[]>("Arguments"));
            if (fault?.Kind != kind)
                return $"input {input} is {kind} on the CLR, but: {fault?.Message ?? "no fault"}";
        }
        return null;
    }

    private KernelFaultException? Launch(int method, int[] inputs, long[] results, object[] arguments)
    {
        try
        {
            device.Launch(Blocks, BlockSize, kernel, [method, inputs, results, .. arguments]);
            device.Synchronize();
            return null;
        }
        catch (KernelFaultException fault)
        {
            return fault;
        }
    }
}
