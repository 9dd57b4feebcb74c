using System.Collections.Concurrent;
using System.Reflection;
using System.Runtime.CompilerServices;

namespace Cilica;

/// <summary>A loaded assembly as the native library sees it, with the kernels made from it so far.</summary>
internal sealed unsafe class KernelAssembly
{
    private static readonly ConditionalWeakTable<Module, KernelAssembly> Known = new();

    private readonly ConcurrentDictionary<MethodInfo, Kernel> kernels = new();
    private readonly KernelsByMethod loopBodies = new(), operators = new();
    private readonly Assembly assembly;

    // The library reads those with no file from memory, on first need, so they must stay loaded.
    private readonly List<Assembly> reached;

    private KernelAssembly(Assembly assembly, IEnumerable<Assembly> others)
    {
        this.assembly = assembly;
        if (!HasImage(assembly))
        {
            throw new KernelTranslationException(
                $"The assembly {assembly.GetName().Name} has no image to read kernels from: it was made by "
                + "Reflection.Emit, or compiled ahead of time. Write it to bytes, as PersistedAssemblyBuilder does, "
                + "and load those.");
        }
        reached = AssemblyFinder.WithReferences([assembly, .. others]);
        Handle = Open(assembly, [.. reached.Where(HasImage)]);
    }

    public NativeHandle Handle { get; }

    public static KernelAssembly Of(Module module) => Known.GetValue(module, static module => new(module.Assembly, []));

    public Kernel GetKernel(MethodInfo method) =>
        kernels.TryGetValue(method, out Kernel? kernel)
            ? kernel
            : kernels.GetOrAdd(method, Translate(method, null, []));

    /// <summary>A body is translated again for each set of types and delegates that its virtual calls meet.</summary>
    public Kernel GetLoopBody(MethodInfo method, object? target) =>
        FindFitting(loopBodies, method, target) ?? Add(loopBodies, method, target, []);

    public Kernel GetOperator(Delegate function) =>
        FindFitting(operators, function.Method, function) ?? Add(operators, function.Method, function, []);

    /// <summary>Finds a type as this assembly's own code would.</summary>
    public Type GetType(string assemblyQualifiedName) =>
        AssemblyFinder.FindType(assemblyQualifiedName, Resolve, throwOnError: true)!;

    private static bool HasImage(Assembly assembly) =>
        AssemblyFinder.HasFile(assembly) || LoadedMetadata.Of(assembly) != null;

    private static byte* MetadataWithNoFile(Assembly assembly) =>
        AssemblyFinder.HasFile(assembly) ? null : LoadedMetadata.Of(assembly);

    private static IEnumerable<Assembly> AssembliesOf(Type type) => type.HasElementType
        ? AssembliesOf(type.GetElementType()!)
        : [type.Assembly, .. type.GetGenericArguments().SelectMany(AssembliesOf)];

    private static NativeHandle Open(Assembly assembly, Assembly[] references)
    {
        using var paths = new Utf8List([AssemblyFinder.PathOf(assembly), .. references.Select(AssemblyFinder.PathOf)]);
        fixed (nint* loaded = references.Select(each => (nint)MetadataWithNoFile(each)).ToArray())
        fixed (byte* id = assembly.ManifestModule.ModuleVersionId.ToByteArray())
        {
            var descriptor = new cilica_assembly_descriptor
            {
                struct_size = (uint)sizeof(cilica_assembly_descriptor),
                runtime = LoadedMetadata.Runtime,
                path = paths.Items[0],
                version_id = id,
                reference_paths = paths.Items + 1,
                reference_count = (uint)references.Length,
                loaded_metadata = MetadataWithNoFile(assembly),
                loaded_references = (void**)loaded,
            };
            ulong module;
            cilica_module_open_assembly(&descriptor, &module).Check();
            return new NativeHandle(module);
        }
    }

    private static Utf8List NamesOf(Type[] types) => new([.. types.Select(type => type.AssemblyQualifiedName!)]);

    private static Kernel? FindFitting(KernelsByMethod table, MethodInfo method, object? target)
    {
        foreach (Kernel kernel in table.TryGetValue(method, out Kernel[]? known) ? known : [])
        {
            if (kernel.Objects!.Fit(target))
                return kernel;
        }
        return null;
    }

    private Kernel Add(KernelsByMethod table, MethodInfo method, object? target, Assembly[] others)
    {
        using var objects = new ObjectTypes(target);
        Assembly[] Unknown() => [.. objects.Types.SelectMany(AssembliesOf).Except(reached).Except(others)];
        try
        {
            Kernel made = table == operators
                ? TranslateOperator((Delegate)target!, objects, others)
                : Translate(method, objects, others);
            table.AddOrUpdate(method, [made], (_, known) => [.. known, made]);
            return made;
        }
        catch (KernelTranslationException) when (Unknown().Length != 0)
        {
            // A library's loop may be given an object from an assembly that the library knows nothing of.
            return Add(table, method, target, [.. others, .. Unknown()]);
        }
    }

    private Kernel Translate(MethodInfo method, ObjectTypes? objects, Assembly[] others)
    {
        if (!method.IsStatic && objects is null)
        {
            throw new KernelTranslationException(
                $"{Kernel.NameOf(method)} is a lambda or an instance method. Launch a static method, or use For.");
        }
        if (method.ContainsGenericParameters || method.DeclaringType is null)
        {
            throw new KernelTranslationException(
                $"{Kernel.NameOf(method)} is generic and lacks its type arguments, or belongs to no type.");
        }

        KernelAssembly source =
            Reaching([.. method.DeclaringType.GetGenericArguments(), .. method.GetGenericArguments()], others);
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
            is_loop_body = objects != null ? 1u : 0,
            inspector = objects?.Callback ?? IntPtr.Zero,
        };
        ulong kernel;
        cilica_kernel_create_from_method(source.Handle.Value, &descriptor, &kernel).Check();
        var handle = new NativeHandle(kernel);
        objects?.ThrowFailure();
        return new Kernel(source, method, handle, objects);
    }

    private Kernel TranslateOperator(Delegate function, ObjectTypes objects, Assembly[] others)
    {
        KernelAssembly source = Reaching([function.GetType()], others);
        using Utf8List type = NamesOf([function.GetType()]);
        ulong kernel;
        cilica_kernel_create_from_delegate(source.Handle.Value, type.Items[0], objects.Callback, null, &kernel).Check();
        var handle = new NativeHandle(kernel);
        objects.ThrowFailure();
        return new Kernel(source, function.Method, handle, objects);
    }

    // A library's generic kernel may be given a type from an assembly that the library knows nothing of.
    private KernelAssembly Reaching(Type[] types, Assembly[] others)
    {
        List<Assembly> needed = AssemblyFinder.WithReferences(types.SelectMany(AssembliesOf).Concat(others));
        return needed.All(reached.Contains) ? this : new(assembly, needed);
    }

    private Assembly? Resolve(AssemblyName name) =>
        reached.Find(each => each.GetName().Name == name.Name) ?? AssemblyFinder.Resolve(name, assembly);

    private sealed class KernelsByMethod : ConcurrentDictionary<MethodInfo, Kernel[]>;
}
