using System.Collections.Concurrent;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Cilica;

/// <summary>A loaded assembly as the native library sees it, with the kernels made from it so far.</summary>
internal sealed unsafe class KernelAssembly
{
    private static readonly ConditionalWeakTable<Module, KernelAssembly> Known = new();

    private readonly ConcurrentDictionary<MethodInfo, Kernel> kernels = new(), loopBodies = new();
    private readonly Assembly assembly;
    private readonly NativeHandle handle;

    private KernelAssembly(Module module)
    {
        assembly = module.Assembly;
        if (!HasFile(assembly))
        {
            throw new KernelTranslationException(
                $"The assembly {assembly.GetName().Name} has no file to read kernels from. Load it from a file, or "
                + "publish it outside the single-file bundle.");
        }
        handle = Open(assembly.Location, module.ModuleVersionId, FindReferences());
    }

    public static KernelAssembly Of(Module module) => Known.GetValue(module, static module => new(module));

    public Kernel GetKernel(MethodInfo method, bool isLoopBody)
    {
        ConcurrentDictionary<MethodInfo, Kernel> known = isLoopBody ? loopBodies : kernels;
        return known.TryGetValue(method, out Kernel? kernel)
            ? kernel
            : known.GetOrAdd(method, Translate(method, isLoopBody));
    }

    /// <summary>Finds a type as this assembly's own code would.</summary>
    public Type GetType(string assemblyQualifiedName) =>
        Type.GetType(assemblyQualifiedName, Resolve, null, throwOnError: true)!;

    private static bool HasFile(Assembly assembly) => !assembly.IsDynamic && assembly.Location.Length > 0;

    private static NativeHandle Open(string path, Guid versionId, List<string> references)
    {
        using var paths = new Utf8List([path, .. references]);
        fixed (byte* id = versionId.ToByteArray())
        {
            var descriptor = new cilica_assembly_descriptor
            {
                struct_size = (uint)sizeof(cilica_assembly_descriptor),
                runtime = Type.GetType("Mono.Runtime") is null
                    ? cilica_runtime.CILICA_RUNTIME_DOTNET
                    : cilica_runtime.CILICA_RUNTIME_MONO,
                path = paths.Items[0],
                version_id = id,
                reference_paths = paths.Items + 1,
                reference_count = (uint)references.Count,
            };
            ulong module;
            cilica_module_open_assembly(&descriptor, &module).Check();
            return new NativeHandle(module);
        }
    }

    private static Utf8List NamesOf(Type[] types) => new([.. types.Select(type => type.AssemblyQualifiedName!)]);

    private Kernel Translate(MethodInfo method, bool isLoopBody)
    {
        if (!method.IsStatic && !isLoopBody)
        {
            throw new KernelTranslationException(
                $"{Kernel.NameOf(method)} is a lambda or an instance method. Launch a static method, or use For.");
        }
        if (method.ContainsGenericParameters || method.DeclaringType is null)
        {
            throw new KernelTranslationException(
                $"{Kernel.NameOf(method)} is generic and lacks its type arguments, or belongs to no type.");
        }

        using Utf8List typeArguments = NamesOf(method.DeclaringType.GetGenericArguments());
        using Utf8List methodArguments = NamesOf(method.GetGenericArguments());
        var descriptor = new cilica_method_descriptor
        {
            struct_size = (uint)sizeof(cilica_method_descriptor),
            token = (uint)method.MetadataToken,
            type_arguments = typeArguments.Items,
            type_argument_count = typeArguments.Count,
            method_arguments = methodArguments.Items,
            method_argument_count = methodArguments.Count,
            is_loop_body = isLoopBody ? 1u : 0,
        };
        ulong kernel;
        cilica_kernel_create_from_method(handle.Value, &descriptor, &kernel).Check();
        return new Kernel(this, method, new NativeHandle(kernel), isLoopBody);
    }

    // The class library is left out: kernels get the translator's own versions of its members.
    private List<string> FindReferences()
    {
        string framework = RuntimeEnvironment.GetRuntimeDirectory();
        var seen = new HashSet<string?> { assembly.GetName().Name };
        var pending = new Stack<AssemblyName>(assembly.GetReferencedAssemblies());
        var paths = new List<string>();
        while (pending.Count > 0)
        {
            AssemblyName name = pending.Pop();
            if (!seen.Add(name.Name) || File.Exists(Path.Combine(framework, name.Name + ".dll")))
                continue;
            if (Resolve(name) is not Assembly reference || !HasFile(reference))
                continue;
            paths.Add(reference.Location);
            foreach (AssemblyName next in reference.GetReferencedAssemblies())
                pending.Push(next);
        }
        return paths;
    }

    // A reference that does not load is no error until a kernel needs it, and the translator then names it.
    private Assembly? Resolve(AssemblyName name)
    {
        if (name.Name == assembly.GetName().Name)
            return assembly;
        try
        {
#if NET
            return System.Runtime.Loader.AssemblyLoadContext.GetLoadContext(assembly)!.LoadFromAssemblyName(name);
#else
            return Assembly.Load(name);
#endif
        }
        catch (FileNotFoundException)
        {
            // The dependencies of an assembly that came from Assembly.LoadFrom are beside it.
            string sibling = Path.Combine(Path.GetDirectoryName(assembly.Location)!, name.Name + ".dll");
            return File.Exists(sibling) ? Assembly.LoadFrom(sibling) : null;
        }
        catch (Exception error) when (error is FileLoadException or BadImageFormatException)
        {
            return null;
        }
    }
}
