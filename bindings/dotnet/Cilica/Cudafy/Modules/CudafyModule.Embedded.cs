using System.Reflection;
using System.Runtime.CompilerServices;
using System.Security;
using Cilica;

namespace Cudafy;

public partial class CudafyModule
{
    /// <summary>Reads the module file that is embedded in the calling assembly.</summary>
    /// <exception cref="CudafyException">There is none, or it is damaged.</exception>
    [MethodImpl(MethodImplOptions.NoInlining)]
    [DynamicSecurityMethod]
    public static CudafyModule GetFromAssembly() => GetFromAssembly(Caller.FindType().Assembly);

    /// <summary>Reads the resource "&lt;assembly&gt;.cdfy", or else the only ".cdfy" resource.</summary>
    /// <remarks>With no such resource, it reads the file that <c>cilica translate</c> wrote beside the assembly.</remarks>
    /// <exception cref="CudafyException">There is none, or it is damaged.</exception>
    public static CudafyModule GetFromAssembly(Assembly assembly)
    {
        string wanted = Errors.NotNull(assembly, "assembly").GetName().Name + Extension;
        string[] names = assembly.IsDynamic
            ? []
            : [.. assembly.GetManifestResourceNames()
                .Where(name => name.EndsWith(Extension, StringComparison.Ordinal))];
        // MSBuild puts the project's namespace before the name of a resource.
        string? found = names.FirstOrDefault(
            name => names.Length == 1 || ("." + name).EndsWith("." + wanted, StringComparison.Ordinal));
        if (found is null)
        {
            string beside = assembly.IsDynamic ? "" : Path.ChangeExtension(AssemblyFinder.PathOf(assembly), Extension);
            if (!File.Exists(beside))
                throw new CudafyException($"The assembly has no embedded resource {wanted}. Embed a saved module.");
            // Unlike a resource, a file can be left over from an earlier build.
            CudafyModule module = Deserialize(beside);
            module.VerifyChecksums();
            return module;
        }
        using Stream stream = assembly.GetManifestResourceStream(found)!;
        return Deserialize(stream);
    }

    /// <summary>As <see cref="GetFromAssembly()"/>, but gives null on any failure.</summary>
    [MethodImpl(MethodImplOptions.NoInlining)]
    [DynamicSecurityMethod]
    public static CudafyModule? TryGetFromAssembly() => TryGetFromAssembly(Caller.FindType().Assembly);

    /// <summary>As <see cref="GetFromAssembly(Assembly)"/>, but gives null on any failure.</summary>
    public static CudafyModule? TryGetFromAssembly(Assembly assembly) => Try(() => GetFromAssembly(assembly), out _);

    /// <summary>Whether the calling assembly has an embedded module that can be read.</summary>
    [MethodImpl(MethodImplOptions.NoInlining)]
    [DynamicSecurityMethod]
    public static bool HasCudafyModuleInAssembly() => HasCudafyModule(Caller.FindType().Assembly);

    /// <summary>Whether an assembly has an embedded module that can be read.</summary>
    public static bool HasCudafyModule(Assembly assembly) => TryGetFromAssembly(assembly) != null;
}
