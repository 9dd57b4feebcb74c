using System.Linq.Expressions;
using static System.Linq.Expressions.Expression;

namespace Cilica.Benchmarks;

/// <summary>.NET's Parallel.For, with one delegate call a range and the workload's <c>Element</c> inlined.</summary>
internal sealed class ParallelFor : IEntrant
{
    public string Name => "Parallel.For";

    /// <summary>Makes enough ranges to even out the cores' loads.</summary>
    public static void OverRanges(int count, Action<int, int> body)
    {
        int ranges = Math.Min(count, 16 * Environment.ProcessorCount);
        Parallel.For(0, ranges, i => body((int)((long)count * i / ranges), (int)((long)count * (i + 1) / ranges)));
    }

    /// <summary>The output that every contender must give, at the elements that are checked.</summary>
    public static Array Reference(Workload workload, Problem problem)
    {
        object[] arguments = [.. problem.Arguments[..^1], problem.Output.Clone()];
        Action<int, int> range = Compile(workload, problem, arguments);
        int count = problem.Elements.X * problem.Elements.Y, step = problem.CheckEvery;
        // Cores that fight over the same cells are far slower than one.
        if (workload.Bound == Bound.Atomics)
            range(0, count);
        else if (step == 1)
            OverRanges(count, range);
        else
            Parallel.For(0, (count + step - 1) / step, i => range(i * step, i * step + 1));
        return (Array)arguments[^1];
    }

    public IEnumerable<Contender> Enter(Workload workload, Problem problem)
    {
        int count = problem.Elements.X * problem.Elements.Y;
        Trial trial = Trial.Of(problem, Store, arguments =>
        {
            Action<int, int> range = Compile(workload, problem, arguments);
            return () => OverRanges(count, range);
        });
        return [new(Name, trial, () => { })];
    }

    private static Stored Store(Array values)
    {
        var array = (Array)values.Clone();
        return new(array, () => values.CopyTo(array, 0), () => array, () => { });
    }

    // Gives the loops that one would write by hand, over the elements `from` to `to` in row-major order. The arguments
    // are parameters, as they would be there: constants would let the JIT see the sizes.
    private static Action<int, int> Compile(Workload workload, Problem problem, object[] arguments)
    {
        ParameterExpression from = Parameter(typeof(int)), to = Parameter(typeof(int));
        ParameterExpression x = Variable(typeof(int)), y = Variable(typeof(int)), end = Variable(typeof(int));
        ParameterExpression[] values = [.. arguments.Select(argument => Variable(argument.GetType()))];
        Expression width = Constant(problem.Elements.X);
        Expression loops = problem.Elements.Y == 1
            ? For(x, from, to, Call(workload.Element, [x, .. values]))
            : For(y, Divide(from, width), Increment(Divide(Decrement(to), width)), Expression.Block(
                Assign(end, Call(typeof(Math), nameof(Math.Min), null, Subtract(to, Multiply(y, width)), width)),
                For(x, Call(typeof(Math), nameof(Math.Max), null, Subtract(from, Multiply(y, width)), Constant(0)), end,
                    Call(workload.Element, [x, y, .. values]))));
        IEnumerable<Expression> loads = values.Select((value, i) =>
            Assign(value, Expression.Convert(ArrayIndex(Constant(arguments), Constant(i)), value.Type)));
        Expression body = Expression.Block([x, y, end, .. values], [.. loads, loops]);
        return Lambda<Action<int, int>>(body, from, to).Compile();
    }

    private static BlockExpression For(ParameterExpression index, Expression from, Expression to, Expression body)
    {
        LabelTarget done = Label();
        Expression step = Expression.Block(body, PreIncrementAssign(index));
        return Expression.Block(Assign(index, from), Loop(IfThenElse(LessThan(index, to), step, Break(done)), done));
    }
}
