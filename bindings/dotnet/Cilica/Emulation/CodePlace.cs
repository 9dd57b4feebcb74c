using System.Diagnostics;
using System.Reflection;

namespace Cilica.Emulation;

/// <summary>Where a thread is in its kernel: an offset in each method on its stack, outermost first.</summary>
/// <remarks>
/// Only unoptimised methods count. The JIT compiler moves and inlines the calls in others, and replaces their code
/// while a block runs, so that two threads at one call would seem to be at two.
/// </remarks>
internal sealed class CodePlace
{
    private readonly Step[] steps;

    private CodePlace(Step[] steps) => this.steps = steps;

    public static CodePlace Unknown { get; } = new([]);

    /// <summary>The place of the calling thread, inside the kernel that a <see cref="Scheduler"/> called.</summary>
    public static CodePlace Here()
    {
        var steps = new List<Step>();
        foreach (StackFrame frame in new StackTrace(fNeedFileInfo: false).GetFrames()!)
        {
            if (frame.GetMethod() is not MethodBase method)
                continue;
            if (method.DeclaringType == typeof(Scheduler))
                break;
            if (method.Module != typeof(CodePlace).Module && MethodCode.Of(method) is { IsOptimized: false } code)
                steps.Insert(0, new Step(code, frame.GetILOffset(), frame.GetNativeOffset()));
        }
        return new CodePlace([.. steps]);
    }

    public bool IsBefore(CodePlace other)
    {
        int depth = SharedDepth(other);
        return depth < Math.Min(steps.Length, other.steps.Length) && steps[depth].IsBefore(other.steps[depth]);
    }

    public bool IsSameAs(CodePlace other) => !IsBefore(other) && !other.IsBefore(this);

    /// <summary>The end of the loop that a thread must have gone round to get from here to there, if any.</summary>
    public CodePlace? EndOfPassOnWayTo(CodePlace next)
    {
        if (IsBefore(next))
            return null;
        int deepest = Math.Min(SharedDepth(next), Math.Min(steps.Length, next.steps.Length) - 1);
        for (int depth = deepest; depth >= 0; depth--)
        {
            Step step = steps[depth];
            if (step.Code.EndOfLoopAround(step.Offset, next.steps[depth].Offset) is int end)
                return new CodePlace([.. steps.Take(depth), new Step(step.Code, end, int.MaxValue)]);
        }
        return null;
    }

    private int SharedDepth(CodePlace other)
    {
        int depth = 0;
        while (depth < steps.Length && depth < other.steps.Length
            && !steps[depth].IsBefore(other.steps[depth]) && !other.steps[depth].IsBefore(steps[depth]))
        {
            depth++;
        }
        return depth;
    }

    // The calls of one statement can share an IL offset.
    private readonly struct Step(MethodCode code, int offset, int nativeOffset)
    {
        public MethodCode Code => code;

        public int Offset => offset;

        private int NativeOffset => nativeOffset;

        public bool IsBefore(Step other) =>
            offset < other.Offset || (offset == other.Offset && nativeOffset < other.NativeOffset);
    }
}
