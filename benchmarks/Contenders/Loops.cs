using System.Linq.Expressions;

namespace Cilica.Benchmarks;

/// <summary>Some workloads as loops: each method runs one, and takes its kernel's arguments.</summary>
/// <param name="name">The interface's name.</param>
/// <param name="loops">The class of those methods.</param>
/// <param name="device">Each method's first argument.</param>
internal sealed class Loops(string name, Type loops, Device device) : IEntrant
{
    public string Name => name;

    public IEnumerable<Contender> Enter(Workload workload, Problem problem)
    {
        if (loops.GetMethod(workload.Name) is not { } method)
            return [];
        Trial trial = Trial.Of(problem, array => CilicaLaunch.Store(device, array), arguments =>
            Expression.Lambda<Action>(Expression.Call(method, arguments.Prepend(device).Select(Expression.Constant)))
                .Compile());
        return [new(Name, trial, device.Synchronize)];
    }
}
