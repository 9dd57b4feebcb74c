using System.Reflection;
using Cilica;

namespace Cudafy.Translator;

/// <summary>Finds the kernels and constant arrays of some types. The translator finds what they call.</summary>
internal static class MarkedMembers
{
    private const BindingFlags DeclaredStatic =
        BindingFlags.Static | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly;

    public static CudafyModule Translate(Type[] types)
    {
        var kernels = new Dictionary<string, Kernel>();
        foreach (MethodInfo method in types.SelectMany(KernelsOf))
        {
            if (kernels.TryGetValue(method.Name, out Kernel? other))
            {
                throw new CudafyLanguageException(
                    $"The kernels {other} and {Kernel.NameOf(method)} would be launched by one name. Rename one.");
            }
            kernels.Add(method.Name, Errors.Guard(() => Kernel.From(method)));
        }
        if (kernels.Count == 0)
            throw NoKernels(types);

        FieldInfo[] constants = [.. types
            .SelectMany(type => type.GetFields(DeclaredStatic))
            .Where(field => field.FieldType.IsArray && field.IsDefined(typeof(CudafyAttribute)))];
        return new CudafyModule(types[types.Length - 1].Name, kernels, constants);
    }

    // A container's marked instance methods are included so that they are refused. A marked type's are its helpers.
    private static IEnumerable<MethodInfo> KernelsOf(Type type) => type
        .GetMethods(DeclaredStatic | (type.IsDefined(typeof(CudafyAttribute)) ? 0 : BindingFlags.Instance))
        .Where(method => method.GetCustomAttribute<CudafyAttribute>()?.CudafyType switch
        {
            eCudafyType.Global => true,
            eCudafyType.Auto => method.ReturnType == typeof(void),
            _ => false,
        });

    private static CudafyLanguageException NoKernels(Type[] types) => new(
        $"There is no kernel in the types given ({string.Join(", ", types.Select(type => type.Name))}). A kernel is a "
        + "static void method marked [Cudafy]. Pass the type that declares it.");
}
