using System.Reflection;
using System.Runtime.InteropServices;

namespace Cilica;

/// <summary>Asks the runtime where it keeps the metadata of an assembly that has no file.</summary>
internal static unsafe class LoadedMetadata
{
#if !NET
    private delegate bool TryGetRawMetadata(Assembly assembly, out byte* blob, out int length);
#endif

    public static cilica_runtime Runtime { get; } = Type.GetType("Mono.Runtime") is null
        ? cilica_runtime.CILICA_RUNTIME_DOTNET
        : cilica_runtime.CILICA_RUNTIME_MONO;

    /// <summary>An address within the metadata, valid while the assembly lives. Null if there is none.</summary>
    public static byte* Of(Assembly assembly)
    {
        if (assembly.IsDynamic)
            return null;
#if NET
        return System.Reflection.Metadata.AssemblyExtensions.TryGetRawMetadata(assembly, out byte* blob, out _)
            ? blob
            : null;
#else
        if (Runtime == cilica_runtime.CILICA_RUNTIME_MONO)
        {
            // Mono's module handle is its MonoImage pointer, and nothing else.
            ModuleHandle image = assembly.ManifestModule.ModuleHandle;
            return mono_metadata_string_heap(*(void**)&image, 0);
        }

        // These builds also run on .NET, which has the method, and on .NET Framework, which has not.
        var query = (TryGetRawMetadata?)typeof(object).Assembly
            .GetType("System.Reflection.Metadata.AssemblyExtensions")
            ?.GetMethod(nameof(TryGetRawMetadata))
            ?.CreateDelegate(typeof(TryGetRawMetadata));
        return query != null && query(assembly, out byte* blob, out _) ? blob : null;
#endif
    }

#if !NET
    [DllImport("__Internal")]
    private static extern byte* mono_metadata_string_heap(void* image, uint index);
#endif
}
