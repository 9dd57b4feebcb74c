namespace Cilica;

/// <summary>What a thread did wrong.</summary>
public enum FaultKind
{
    /// <summary>It indexed outside an array.</summary>
    IndexOutOfRange = cilica_fault_kind.CILICA_FAULT_INDEX,

    /// <summary>It divided an integer by zero.</summary>
    DivideByZero = cilica_fault_kind.CILICA_FAULT_DIVIDE_BY_ZERO,

    /// <summary>Its checked arithmetic overflowed.</summary>
    Overflow = cilica_fault_kind.CILICA_FAULT_OVERFLOW,

    /// <summary>It used a null reference.</summary>
    NullReference = cilica_fault_kind.CILICA_FAULT_NULL,

    /// <summary>It threw an exception.</summary>
    Throw = cilica_fault_kind.CILICA_FAULT_THROW,

    /// <summary>It failed an assertion.</summary>
    Assert = cilica_fault_kind.CILICA_FAULT_ASSERT,

    /// <summary>It waited at a different barrier from the rest of its block.</summary>
    DivergentBarrier = cilica_fault_kind.CILICA_FAULT_DIVERGENT_BARRIER,

    /// <summary>Its calls nested too deeply.</summary>
    Recursion = cilica_fault_kind.CILICA_FAULT_RECURSION,
}

/// <summary>A thread did something that would have thrown in .NET. The device stays usable.</summary>
/// <remarks>
/// When several threads fault, this describes the first to report. On the Emulator,
/// <see cref="Exception.InnerException"/> is what the kernel threw.
/// </remarks>
public sealed class KernelFaultException : CilicaException
{
    internal unsafe KernelFaultException(string message, cilica_fault fault) : base(message)
    {
        Kind = (FaultKind)fault.kind;
        KernelName = Utf8.Decode(fault.kernel);
        MethodName = Utf8.Decode(fault.method);
        File = Utf8.Decode(fault.file);
        Line = (int)fault.line;
        BlockIndex = Dim3.FromNative(fault.block);
        ThreadIndex = Dim3.FromNative(fault.thread);
        if (Kind == FaultKind.IndexOutOfRange)
        {
            Index = fault.value;
            Length = fault.limit;
        }
    }

    internal KernelFaultException(string message, Exception? cause) : base(message, cause) { }

    /// <summary>What went wrong.</summary>
    public FaultKind Kind { get; internal set; }

    /// <summary>The kernel that was launched.</summary>
    public string KernelName { get; internal set; } = "";

    /// <summary>The kernel, or the helper in which it faulted.</summary>
    public string MethodName { get; internal set; } = "";

    /// <summary>The source file. Empty without a portable PDB.</summary>
    public string File { get; internal set; } = "";

    /// <summary>The source line. 0 without a portable PDB.</summary>
    public int Line { get; internal set; }

    /// <summary>The position of the thread's block in the grid.</summary>
    public Dim3 BlockIndex { get; internal set; }

    /// <summary>The position of the thread in its block.</summary>
    public Dim3 ThreadIndex { get; internal set; }

    /// <summary>The bad index, for <see cref="FaultKind.IndexOutOfRange"/>.</summary>
    public long? Index { get; internal set; }

    /// <summary>The length of the array or dimension, for <see cref="FaultKind.IndexOutOfRange"/>.</summary>
    public long? Length { get; internal set; }
}
