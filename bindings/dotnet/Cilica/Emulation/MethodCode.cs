using System.Diagnostics;
using System.Reflection;
using System.Reflection.Emit;
using System.Runtime.CompilerServices;

namespace Cilica.Emulation;

/// <summary>Whether a method's IL offsets can be trusted, and where its loops are.</summary>
internal sealed class MethodCode
{
    private static readonly ConditionalWeakTable<MethodBase, MethodCode> Known = new();

    private static readonly Dictionary<short, OpCode> OpCodesByValue = typeof(OpCodes).GetFields()
        .Select(field => (OpCode)field.GetValue(null)!).ToDictionary(code => code.Value);

    // From the target of each backward branch to the last branch that goes there.
    private readonly Dictionary<int, int> loops = [];

    private MethodCode(MethodBase method)
    {
        IsOptimized = method.DeclaringType is null
            || (method.Module.Assembly.GetCustomAttribute<DebuggableAttribute>()?.IsJITOptimizerDisabled != true
                && (method.GetMethodImplementationFlags() & MethodImplAttributes.NoOptimization) == 0);
        if (!IsOptimized)
            FindLoops(method.GetMethodBody()?.GetILAsByteArray() ?? []);
    }

    public bool IsOptimized { get; }

    public static MethodCode Of(MethodBase method) => Known.GetValue(method, static method => new MethodCode(method));

    /// <summary>The last offset of the innermost loop that holds both offsets.</summary>
    public int? EndOfLoopAround(int first, int second) => loops
        .Where(loop => loop.Key <= Math.Min(first, second) && Math.Max(first, second) <= loop.Value)
        .Min(loop => (int?)loop.Value);

    private static int OperandBytes(OperandType type, byte[] il, int at) => type switch
    {
        OperandType.InlineNone => 0,
        OperandType.ShortInlineBrTarget or OperandType.ShortInlineI or OperandType.ShortInlineVar => 1,
        OperandType.InlineVar => 2,
        OperandType.InlineI8 or OperandType.InlineR => 8,
        OperandType.InlineSwitch => 4 + (4 * BitConverter.ToInt32(il, at)),
        _ => 4,
    };

    private void FindLoops(byte[] il)
    {
        for (int start = 0, end; start < il.Length; start = end)
        {
            OpCode code = OpCodesByValue[il[start] == 0xFE ? (short)(0xFE00 | il[start + 1]) : il[start]];
            int operand = start + code.Size;
            end = operand + OperandBytes(code.OperandType, il, operand);
            int jump = code.OperandType switch
            {
                OperandType.ShortInlineBrTarget => (sbyte)il[operand],
                OperandType.InlineBrTarget => BitConverter.ToInt32(il, operand),
                _ => 0,
            };
            if (jump < 0)
                loops[end + jump] = start;
        }
    }
}
