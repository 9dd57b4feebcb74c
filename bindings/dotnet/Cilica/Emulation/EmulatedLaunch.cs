using System.Linq.Expressions;
using System.Reflection;
using System.Runtime.CompilerServices;

namespace Cilica.Emulation;

/// <summary>One launch on the Emulator, which runs the .NET method itself. The CPU device owns the memory.</summary>
/// <remarks>That device finishes each piece of work in the call that queues it, so there is none to wait for.</remarks>
internal sealed class EmulatedLaunch(Launcher on, MethodInfo method)
{
    private static readonly ConditionalWeakTable<MethodInfo, Action<object?[]>> Callers = new();

    private readonly List<object> given = [];

    public static void Loop(Launcher on, Delegate body, long from0, long to0, long to1, long to2)
    {
        long i = 0, j = 0, k = 0;
        void Nest(long count1, long count2, Action step)
        {
            for (i = from0; i < to0 && count1 > 0 && count2 > 0; i++)
            {
                for (j = 0; j < count1; j++)
                {
                    for (k = 0; k < count2; k++)
                        step();
                }
            }
        }

        Action loop = body switch
        {
            Action<int> one => () => Nest(1, 1, () => one((int)i)),
            Action<long> one => () => Nest(1, 1, () => one(i)),
            Action<int, int> two => () => Nest(to1, 1, () => two((int)i, (int)j)),
            _ => () => Nest(to1, to2, () => ((Action<int, int, int>)body)((int)i, (int)j, (int)k)),
        };
        string Position(KernelThread thread) =>
            $"index {string.Join(", ", new[] { i, j, k }.Take(body.Method.GetParameters().Length))}";

        CheckUsable(on);
        using var memory = new LaunchMemory(on.Owner);
        PrintfWriter.Around(new Scheduler(body.Method, loop, 1, 1, memory, Position).Run);
    }

    public void Add(object argument) => given.Add(argument);

    public void Run(Dim3 grid, BlockShape block, IDictionary<FieldInfo, DeviceMemory>? constants)
    {
        CheckUsable(on);
        CheckSizes(grid, block);
        using var memory = new LaunchMemory(on.Owner);
        object?[] arguments = new ArgumentBinder(method, memory).Bind(given);
        Action<object?[]> call = Callers.GetValue(method, CompileCaller);
        var scheduler = new Scheduler(
            method, () => call(arguments), grid, block, memory,
            thread => $"thread {thread.Index} of block {thread.BlockIndex}");
        StaticArrays.Around(method, constants, memory, () => PrintfWriter.Around(scheduler.Run));
    }

    // Reflection would wrap exceptions and be slow, and a direct call could be inlined out of the stack trace.
    private static Action<object?[]> CompileCaller(MethodInfo method)
    {
        Type[] types = [.. method.GetParameters().Select(parameter => parameter.ParameterType)];
        Delegate kernel = method.CreateDelegate(Expression.GetDelegateType([.. types, typeof(void)]));
        ParameterExpression arguments = Expression.Parameter(typeof(object[]));
        IEnumerable<Expression> values = types.Select(
            (type, index) => Expression.Convert(Expression.ArrayIndex(arguments, Expression.Constant(index)), type));
        return Expression.Lambda<Action<object?[]>>(Expression.Invoke(Expression.Constant(kernel), values), arguments)
            .Compile();
    }

    private static void CheckUsable(Launcher on) => on.TakeTurn().Dispose();

    private static bool Exceeds(Dim3 size, Dim3 limit) => size.X > limit.X || size.Y > limit.Y || size.Z > limit.Z;

    private void CheckSizes(Dim3 grid, BlockShape block)
    {
        DeviceProperties limits = on.Owner.Properties;
        Dim3 size = block.Threads;
        long threads = (long)size.X * size.Y * size.Z;
        string? problem = null;
        if (Exceeds(size, limits.MaxBlock) || threads > limits.MaxThreadsPerBlock)
            problem = $"the block of {size} threads is too large. The limit is {limits.MaxThreadsPerBlock} threads.";
        else if (threads == 0)
            problem = $"the block of {size} threads is empty. Give 1 for a dimension that is not used.";
        else if (Exceeds(grid, limits.MaxGrid) || (long)grid.X * size.X > int.MaxValue)
            problem = $"the grid of {grid} blocks is too large. The limits are {limits.MaxGrid} blocks, and "
                + $"{int.MaxValue} threads in one dimension.";
        else if (block.SharedBytes > limits.SharedBytesPerBlock)
            problem = $"{block.SharedBytes} bytes of dynamic shared memory are too large. A block has "
                + $"{limits.SharedBytesPerBlock}.";

        if (problem != null)
            throw new ArgumentException($"Kernel '{Kernel.NameOf(method)}': {problem}");
    }
}
