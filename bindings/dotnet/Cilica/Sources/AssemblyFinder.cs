using System.Diagnostics;
using System.Reflection;

namespace Cilica;

/// <summary>Finds the assemblies that kernels may call, whether or not they have files.</summary>
internal static class AssemblyFinder
{
    public static bool HasFile(Assembly assembly) => !assembly.IsDynamic && assembly.Location.Length > 0;

    public static bool IsClassLibrary(Module module) =>
        module == typeof(object).Module || IsClassLibrary(Path.GetFileNameWithoutExtension(module.ScopeName));

    /// <summary>For an assembly with no file, where it would be: a single-file app has its symbols there.</summary>
    public static string PathOf(Assembly assembly) => HasFile(assembly)
        ? assembly.Location
        : Path.Combine(AppDomain.CurrentDomain.BaseDirectory ?? "", assembly.GetName().Name + ".dll");

    /// <summary>The given assemblies and all that they refer to, without the class library.</summary>
    public static List<Assembly> WithReferences(IEnumerable<Assembly> roots)
    {
        var seen = new HashSet<string?>();
        bool IsNew(AssemblyName name) => !IsClassLibrary(name.Name!) && seen.Add(name.Name);

        List<Assembly> found = [.. roots.Where(root => !root.IsDynamic && IsNew(root.GetName()))];
        for (int index = 0; index < found.Count; index++)
        {
            foreach (AssemblyName name in found[index].GetReferencedAssemblies().Where(IsNew))
            {
                if (Resolve(name, found[index]) is { IsDynamic: false } reference)
                    found.Add(reference);
            }
        }
        return found;
    }

    /// <summary>Null if it does not load: no error until a kernel needs it, and the translator then names it.</summary>
    public static Assembly? Resolve(AssemblyName name, Assembly user)
    {
        if (name.Name == user.GetName().Name)
            return user;
        try
        {
#if NET
            return System.Runtime.Loader.AssemblyLoadContext.GetLoadContext(user)!.LoadFromAssemblyName(name);
#else
            return Assembly.Load(name);
#endif
        }
        catch (FileNotFoundException)
        {
            // The dependencies of an assembly that came from Assembly.LoadFrom are beside it.
            string? sibling = HasFile(user)
                ? Path.Combine(Path.GetDirectoryName(user.Location)!, name.Name + ".dll")
                : null;
            if (File.Exists(sibling))
                return Assembly.LoadFrom(sibling);

            // No resolver finds one that was loaded from bytes. Of several with one name, none is surely meant.
            Assembly[] loaded = Loaded(name.Name);
            int builds = loaded.Select(each => each.ManifestModule.ModuleVersionId).Distinct().Count();
            return builds == 1 ? loaded[0] : null;
        }
        catch (Exception error) when (error is FileLoadException or BadImageFormatException)
        {
            return null;
        }
    }

    /// <summary>The translator names no assembly for a type of the class library, since hosts differ in that.</summary>
    public static Type? FindType(string name, Func<AssemblyName, Assembly?> resolve, bool throwOnError) => Type.GetType(
        name,
        resolve,
        (assembly, simpleName, _) => assembly != null
            ? assembly.GetType(simpleName)
            : AppDomain.CurrentDomain.GetAssemblies()
                .Where(each => IsClassLibrary(each.GetName().Name!))
                .Select(each => each.GetType(simpleName))
                .FirstOrDefault(type => type is { IsPublic: true }),
        throwOnError);

    /// <summary>What a simple name may mean: the assembly that the caller would get, or else any loaded.</summary>
    public static Assembly[] Candidates(string name)
    {
        Assembly[] loaded = Loaded(name);
        if (loaded.Length == 1)
            return loaded;

        // Each copy of an assembly has static fields of its own, so it matters which.
        Assembly caller = new StackTrace().GetFrames()!
            .Select(frame => frame.GetMethod()?.Module.Assembly)
            .FirstOrDefault(each => each is { IsDynamic: false } && !IsClassLibrary(each.GetName().Name!))
            ?? typeof(AssemblyFinder).Assembly;
        return Resolve(new AssemblyName { Name = name }, caller) is Assembly found ? [found] : loaded;
    }

    private static Assembly[] Loaded(string? name) =>
        [.. AppDomain.CurrentDomain.GetAssemblies().Where(each => !each.IsDynamic && each.GetName().Name == name)];

    // Kernels get the translator's own versions of its members, so loading it all would only cost time.
    private static bool IsClassLibrary(string name) =>
        name is "mscorlib" or "netstandard" or "System" or "Microsoft.CSharp" or "FSharp.Core" or "Cilica"
        || name.StartsWith("System.", StringComparison.Ordinal)
        || name.StartsWith("Microsoft.VisualBasic", StringComparison.Ordinal);
}
