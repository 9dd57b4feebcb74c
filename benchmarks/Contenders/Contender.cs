using System.Linq.Expressions;

namespace Cilica.Benchmarks;

/// <summary>One way to do a piece of work, with its data in place.</summary>
/// <param name="Run">Starts the work once. It need not wait.</param>
/// <param name="Result">Fetches the output.</param>
/// <param name="Buffers">What to free afterwards.</param>
internal sealed record Trial(Action Run, Func<Array> Result, params IDisposable[] Buffers)
{
    /// <summary>Puts the output back as it was before the first run.</summary>
    public Action Reset { get; init; } = () => { };

    /// <summary>Stores each of a problem's arrays, and then binds a launch to the arguments.</summary>
    public static Trial Of(Problem problem, Func<Array, Stored> store, Func<object[], Action> bind)
    {
        Stored?[] stored = [.. problem.Arguments.Select(argument => argument is Array array ? store(array) : null)];
        Action run = bind([.. stored.Zip(problem.Arguments, (array, number) => array?.Argument ?? number)]);
        return new(run, stored[^1]!.Fetch, [.. stored.OfType<Stored>()]) { Reset = stored[^1]!.Reset };
    }

    /// <summary>Calls a delegate with fixed arguments, as fast as source code would.</summary>
    public static Action Bind(Delegate call, IEnumerable<object> arguments) =>
        Expression.Lambda<Action>(Expression.Invoke(Expression.Constant(call), arguments.Select(Expression.Constant)))
            .Compile();
}

/// <summary>An array where a contender keeps it.</summary>
internal sealed record Stored(object Argument, Action Reset, Func<Array> Fetch, Action Free) : IDisposable
{
    public void Dispose() => Free();
}

/// <summary>A trial with its name, and the way to wait for it.</summary>
internal sealed record Contender(string Name, Trial Trial, Action Wait);

/// <summary>One of Cilica's interfaces, or one of its peers.</summary>
internal interface IEntrant
{
    string Name { get; }

    /// <summary>One contender for each setting worth a try; none if it lacks the workload.</summary>
    IEnumerable<Contender> Enter(Workload workload, Problem problem);
}
