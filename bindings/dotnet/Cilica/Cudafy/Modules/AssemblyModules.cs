using System.Reflection;
using Cilica;
using Cudafy.Translator;

namespace Cudafy;

/// <summary>The module of a whole assembly.</summary>
public static class AssemblyModules
{
    /// <inheritdoc cref="CudafyModule.HasCudafyModule(Assembly)"/>
    public static bool HasCudafyModule(this Assembly assembly) => CudafyModule.HasCudafyModule(assembly);

    /// <inheritdoc cref="CudafyModule.GetFromAssembly(Assembly)"/>
    public static CudafyModule GetCudafyModule(this Assembly assembly) => CudafyModule.GetFromAssembly(assembly);

    /// <summary>Translates every type, and saves the module beside the assembly, as "&lt;assembly&gt;.cdfy".</summary>
    /// <returns>A line that says what was written.</returns>
    /// <exception cref="CudafyException">A kernel cannot run on a device, or the file cannot be written.</exception>
    public static string Cudafy(this Assembly assembly, eArchitecture arch = eArchitecture.Unknown)
    {
        CudafyModule module = MarkedMembers.Translate(
            [.. MarkedMembers.TypesOf(Errors.NotNull(assembly, "assembly")).Where(type => !type.IsNested)]);
        module.Name = assembly.GetName().Name!;
        string path = Path.ChangeExtension(AssemblyFinder.PathOf(assembly), CudafyModule.Extension);
        module.Serialize(path);
        return $"Wrote {path}.";
    }

    /// <summary>As <see cref="Cudafy(Assembly, eArchitecture)"/>, but gives false on any failure.</summary>
    public static bool TryCudafy(this Assembly assembly, eArchitecture arch = eArchitecture.Unknown) =>
        assembly.TryCudafy(out _, arch);

    /// <summary>As <see cref="Cudafy(Assembly, eArchitecture)"/>, but gives false and the reason.</summary>
    public static bool TryCudafy(
        this Assembly assembly, out string messages, eArchitecture arch = eArchitecture.Unknown)
    {
        string? report = CudafyModule.Try(() => assembly.Cudafy(arch), out string error);
        messages = report ?? error;
        return report != null;
    }
}
