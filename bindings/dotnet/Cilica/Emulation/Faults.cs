using System.Diagnostics;
using System.Reflection;

namespace Cilica.Emulation;

/// <summary>Describes what went wrong in an emulated kernel as the other devices do.</summary>
internal static class Faults
{
    private const string IndexKey = "Cilica.Index", LengthKey = "Cilica.Length";

    // The same type as a plain array throws, which is sealed.
#pragma warning disable CA2201
    public static IndexOutOfRangeException BadIndex(long index, long length) =>
        new($"The index {index} is outside an array of length {length}.")
        {
            Data = { [IndexKey] = index, [LengthKey] = length },
        };
#pragma warning restore CA2201

    public static KernelFaultException From(Exception error, MethodInfo kernel, KernelThread thread, string position)
    {
        StackFrame? frame = new StackTrace(error, fNeedFileInfo: true).GetFrames()?.FirstOrDefault(IsUsers);
        string method = Kernel.NameOf(frame?.GetMethod() ?? kernel), file = frame?.GetFileName() ?? "";
        int line = frame?.GetFileLineNumber() ?? 0;
        string place = line == 0 ? method : $"{method} ({file}:{line})";
        FaultKind kind = KindOf(error);
        string cause = kind == FaultKind.Assert ? error.Message : $"{error.GetType().Name}: {error.Message}";
        return new KernelFaultException(
            $"Kernel '{Kernel.NameOf(kernel)}' faulted at {position}, in {place}: {cause.TrimEnd('.')}.", error)
        {
            Kind = kind,
            KernelName = Kernel.NameOf(kernel),
            MethodName = method,
            File = file,
            Line = line,
            BlockIndex = thread.BlockIndex,
            ThreadIndex = thread.Index,
            Index = error.Data[IndexKey] as long?,
            Length = error.Data[LengthKey] as long?,
        };
    }

    public static KernelFaultException DivergentBarrier(
        MethodInfo kernel, KernelThread thread, string position, string otherPosition) => new(
        $"Kernel '{Kernel.NameOf(kernel)}' faulted: {position} waits at a different barrier from {otherPosition}. Move "
        + "the barrier out of the branch.",
        null)
        {
            Kind = FaultKind.DivergentBarrier,
            KernelName = Kernel.NameOf(kernel),
            MethodName = Kernel.NameOf(kernel),
            BlockIndex = thread.BlockIndex,
            ThreadIndex = thread.Index,
        };

    private static bool IsUsers(StackFrame? frame) =>
        frame?.GetMethod()?.DeclaringType is Type type && type.Module != typeof(Faults).Module
        && type.Namespace?.Split('.')[0] is not ("System" or "Microsoft" or "Internal");

    private static FaultKind KindOf(Exception error) => error switch
    {
        IndexOutOfRangeException => FaultKind.IndexOutOfRange,
        DivideByZeroException => FaultKind.DivideByZero,
        OverflowException => FaultKind.Overflow,
        NullReferenceException => FaultKind.NullReference,
        KernelTraceListener.AssertionException => FaultKind.Assert,
        _ => FaultKind.Throw,
    };
}
