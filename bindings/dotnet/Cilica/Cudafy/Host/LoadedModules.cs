using System.Reflection;
using Cilica;
using Cudafy.Translator;

namespace Cudafy.Host;

/// <summary>The modules on one device at one moment, with their kernels by name.</summary>
internal sealed class LoadedModules(CudafyModule[] modules)
{
    // A name has several kernels when a method is overloaded, or when two types use it.
    private readonly Dictionary<string, Kernel[]> kernels = modules
        .SelectMany(module => module.Kernels)
        .GroupBy(entry => MarkedMembers.MethodNameOf(entry.Key), entry => entry.Value)
        .ToDictionary(group => group.Key, group => group.ToArray());

    public CudafyModule[] Modules => modules;

    public IEnumerable<string> KernelNames => kernels.Keys;

    public Kernel Find(MethodInfo method)
    {
        Kernel[] named = Named(method.Name, ignoreCase: false);
        return named.Length == 1 ? named[0] : ChooseOverload(named, method);
    }

    public Kernel Find(string name, bool ignoreCase, object?[] arguments)
    {
        Kernel[] named = Named(name, ignoreCase);
        return named.Length == 1 ? named[0] : ChooseOverload(named, arguments);
    }

    private static Kernel ChooseOverload(Kernel[] named, MethodInfo method) =>
        Choose(named, Array.FindAll(named, kernel => Errors.Guard(() => kernel.Method) == method));

    private static Kernel ChooseOverload(Kernel[] named, object?[] arguments)
    {
        Kernel[] fitting = Array.FindAll(named, kernel => kernel.Parameters.Length == arguments.Length);
        IEnumerable<Type?> given = arguments.Select(argument => argument?.GetType());
        return Choose(named, fitting.Length == 1 ? fitting : Array.FindAll(fitting, kernel => given.SequenceEqual(
            kernel.Method.GetParameters().Select(each => each.ParameterType).Where(type => type != typeof(GThread)))));
    }

    private static Kernel Choose(Kernel[] named, Kernel[] fitting) => fitting.Length == 1
        ? fitting[0]
        : throw new CudafyHostException(
            $"The kernels {string.Join(", ", named.AsEnumerable())} have one name, and the arguments do not single "
            + "one out. Pass exactly its parameters' types, launch it through a delegate, or rename it.");

    private Kernel[] Named(string name, bool ignoreCase) =>
        kernels.TryGetValue(name, out Kernel[]? named) ? named : NamedLoosely(name, ignoreCase);

    private Kernel[] NamedLoosely(string name, bool ignoreCase)
    {
        StringComparer comparer = ignoreCase ? StringComparer.OrdinalIgnoreCase : StringComparer.Ordinal;
        Kernel[] named = [.. kernels.Where(each => comparer.Equals(each.Key, name)).SelectMany(each => each.Value)];
        if (named.Length != 0)
            return named;

        foreach (KeyValuePair<string, string> refused in modules.SelectMany(module => module.RefusedKernels))
        {
            if (comparer.Equals(refused.Key, name))
                throw new CudafyLanguageException(refused.Value);
        }
        throw new CudafyHostException(modules.Length == 0
            ? $"The kernel {name} cannot be launched, because no module is loaded. Call LoadModule first."
            : $"No kernel named {name} is loaded. The loaded kernels are: {string.Join(", ", KernelNames)}.");
    }
}
