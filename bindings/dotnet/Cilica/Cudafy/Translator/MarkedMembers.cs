using System.Reflection;
using Cilica;

namespace Cudafy.Translator;

/// <summary>Finds the kernels and constant arrays of some types. The translator finds what they call.</summary>
internal static class MarkedMembers
{
    private const BindingFlags DeclaredStatic =
        BindingFlags.Static | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly;

    // The second kernel of one name is kept as "Name#2".
    private const char OverloadMark = '#';

    public static CudafyModule Translate(Type[] types)
    {
        var kernels = new Dictionary<string, Kernel>();
        var refused = new Dictionary<string, string>();
        foreach (MethodInfo method in types.SelectMany(KernelsOf))
        {
            try
            {
                Add(kernels, method.Name, Errors.Guard(() => KernelOf(method)));
            }
            catch (CudafyLanguageException error) when (RefusedFeatures.AdviceFor(error.Message) is string advice)
            {
                // Such a kernel was valid in CUDAfy, so it must not take the rest of its module with it.
                refused[method.Name] = $"{advice}\n{error.Message}";
            }
        }
        if (kernels.Count == 0)
            throw new CudafyLanguageException(refused.Values.FirstOrDefault() ?? DescribeNoKernels(types));

        FieldInfo[] constants = [.. types.SelectMany(ConstantsOf)];
        return new CudafyModule(types[types.Length - 1].Name, kernels, constants, types) { RefusedKernels = refused };
    }

    public static IEnumerable<FieldInfo> ConstantsOf(Type type) =>
        type.GetFields(DeclaredStatic).Where(field => RoleOf(field) != null && field.FieldType.IsArray);

    public static bool HasMarkedMembers(Type type) =>
        !type.ContainsGenericParameters && (HasKernels(type) || ConstantsOf(type).Any());

    public static void Add(Dictionary<string, Kernel> kernels, string name, Kernel kernel)
    {
        int earlier = kernels.Keys.Count(key => MethodNameOf(key) == name);
        kernels.Add(earlier == 0 ? name : $"{name}{OverloadMark}{earlier + 1}", kernel);
    }

    public static string MethodNameOf(string key) => key.Split(OverloadMark)[0];

    // The Emulator can run what the translator refuses. Any other device then refuses the module when it is loaded.
    private static Kernel KernelOf(MethodInfo method)
    {
        try
        {
            return Kernel.From(method);
        }
        catch (KernelTranslationException)
            when (Device.GivesEmulator(CudafyModes.Target == eGPUType.Emulator ? DeviceKind.Emulator : DeviceKind.Any))
        {
            return Kernel.ForEmulator(method);
        }
    }

    // A container's marked instance methods are included so that they are refused. A marked type's are its helpers.
    private static IEnumerable<MethodInfo> KernelsOf(Type type) => type
        .GetMethods(DeclaredStatic | (RoleOf(type) != null ? 0 : BindingFlags.Instance))
        .Where(method => RoleOf(method) switch
        {
            eCudafyType.Global => true,
            eCudafyType.Auto => CanBeLaunched(method),
            _ => false,
        });

    private static bool CanBeLaunched(MethodInfo method) =>
        method.ReturnType == typeof(void) && !method.IsGenericMethodDefinition
        && !method.GetParameters().Any(each => each.ParameterType.IsByRef || each.ParameterType.IsPointer);

    public static eCudafyType? RoleOf(MemberInfo member) =>
        member.GetCustomAttribute<CudafyAttribute>()?.CudafyType
        ?? member.GetCustomAttribute<CudafyDummyAttribute>()?.CudafyType;

    private static string DescribeNoKernels(Type[] types)
    {
        string face = typeof(MarkedMembers).Assembly.GetName().Name!;
        string[] others = [.. AppDomain.CurrentDomain.GetAssemblies()
            .Where(each => !each.IsDynamic && each.GetReferencedAssemblies().Any(name => name.Name == face))
            .SelectMany(TypesOf)
            .Where(HasKernels)
            .Select(type => type.FullName!)];
        return $"There is no kernel in the types given ({string.Join(", ", types.Select(type => type.Name))}). "
            + "A kernel is a static void method marked [Cudafy]. Pass the type that declares it"
            + (others.Length == 0 ? "." : $". These types have kernels: {string.Join(", ", others)}.");
    }

    // In a search of a whole assembly, a type whose dependencies are missing is passed over.
    public static IEnumerable<Type> TypesOf(Assembly assembly)
    {
        try
        {
            return assembly.GetTypes();
        }
        catch (ReflectionTypeLoadException error)
        {
            return error.Types.OfType<Type>();
        }
    }

    public static bool HasKernels(Type type)
    {
        try
        {
            return KernelsOf(type).Any();
        }
        catch (Exception error) when (error is IOException or TypeLoadException)
        {
            return false;
        }
    }
}
