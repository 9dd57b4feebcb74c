using System.Reflection;
using Cilica;
using Cudafy.Translator;

namespace Cudafy;

/// <summary>The translated kernels of some types. One module loads on every kind of device.</summary>
public partial class CudafyModule
{
    private const BindingFlags DeclaredStatic =
        BindingFlags.Static | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly;

    private Type[] listedTypes = [];

    /// <summary>Makes an empty module.</summary>
    public CudafyModule() { }

    internal CudafyModule(string name, Dictionary<string, Kernel> kernels, FieldInfo[] constants, Type[] types)
    {
        Name = name;
        Kernels = kernels;
        ConstantFields = constants;
        listedTypes = types;

        foreach (MethodInfo helper in types.SelectMany(type => type.GetMethods(DeclaredStatic)).Where(IsMarked))
            Functions[helper.Name] = new KernelMethodInfo(helper.Name, helper, eKernelMethodType.Device);
        foreach (KeyValuePair<string, Kernel> each in kernels)
            Functions[each.Key] = new KernelMethodInfo(each.Key, each.Value.LoadedMethod, eKernelMethodType.Global);
        foreach (FieldInfo field in constants)
            Constants[field.Name] = new KernelConstantInfo(field);
        foreach (Type type in types.SelectMany(WithNested).Where(IsMarked))
            Types[type.FullName ?? type.Name] = new KernelTypeInfo(type);
    }

    /// <summary>At first, the short name of the last type translated.</summary>
    public string Name { get; set; } = "cudafymodule";

    /// <summary>Anything that the program wants to keep with the module. It is not saved.</summary>
    public object? Tag { get; set; }

    /// <summary>The kernels and the marked helpers, by name. Changing this list does not change the module.</summary>
    public Dictionary<string, KernelMethodInfo> Functions { get; private set; } = [];

    /// <summary>The marked static arrays, by name.</summary>
    public Dictionary<string, KernelConstantInfo> Constants { get; private set; } = [];

    /// <summary>The marked types, by full name.</summary>
    public Dictionary<string, KernelTypeInfo> Types { get; private set; } = [];

    internal Dictionary<string, Kernel> Kernels { get; private set; } = [];

    /// <summary>Why each kernel that uses a refused feature was left out. Launching one gives this message.</summary>
    internal Dictionary<string, string> RefusedKernels { get; set; } = [];

    internal FieldInfo[] ConstantFields { get; private set; } = [];

    /// <summary>The names of the functions, constants and types.</summary>
    public IEnumerable<string> GetMemberNames() => Functions.Keys.Concat(Constants.Keys).Concat(Types.Keys);

    /// <summary>Makes a copy that can be named, loaded and reset apart from this one.</summary>
    public CudafyModule Clone()
    {
        var copy = (CudafyModule)MemberwiseClone();
        copy.Functions = new(Functions);
        copy.Constants = new(Constants);
        copy.Types = new(Types);
        copy.CompilerOptionsList = [.. CompilerOptionsList];
        return copy;
    }

    /// <summary>Empties the module.</summary>
    public void Reset()
    {
        Kernels = [];
        RefusedKernels = [];
        ConstantFields = [];
        listedTypes = [];
        Functions.Clear();
        Constants.Clear();
        Types.Clear();
        file = null;
        changedTypes = [];
        editedSource = null;
    }

    private static bool IsMarked(MemberInfo member) => MarkedMembers.RoleOf(member) != null;

    private static IEnumerable<Type> WithNested(Type type) =>
        [type, .. type.GetNestedTypes(BindingFlags.Public | BindingFlags.NonPublic).SelectMany(WithNested)];
}
