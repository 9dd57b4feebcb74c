using System.Reflection;
using System.Runtime.CompilerServices;
using System.Security;
using Cilica;
using Cudafy.Translator;

namespace Cudafy;

public partial class CudafyModule
{
    internal const string Extension = ".cdfy";

    // The notes that a file keeps for us. Each has three parts: its kind, a name, and what is known of that name.
    private const string TypeNote = "cudafy type", ConstantNote = "cudafy constant", RefusalNote = "cudafy refusal";

    // For a module that was read from a file.
    private ModuleFile? file;
    private string[] changedTypes = [];

    /// <summary>Reads the file in the current folder that is named after the calling type.</summary>
    /// <exception cref="CudafyException">The file is missing, damaged, or was written by CUDAfy.NET.</exception>
    [MethodImpl(MethodImplOptions.NoInlining)]
    [DynamicSecurityMethod]
    public static CudafyModule Deserialize() => Deserialize(Caller.FindType().Name + Extension);

    /// <summary>Reads a module file, whose name may leave out ".cdfy".</summary>
    /// <exception cref="CudafyException">The file is missing, damaged, or was written by CUDAfy.NET.</exception>
    public static CudafyModule Deserialize(string filename) => Guard(() => From(ModuleFile.Open(FindFile(filename))));

    /// <summary>Reads a module from the rest of a stream.</summary>
    /// <exception cref="CudafyException">The data is damaged, or was written by CUDAfy.NET.</exception>
    public static CudafyModule Deserialize(Stream stream) => Guard(() =>
    {
        using var contents = new MemoryStream();
        Errors.NotNull(stream, "stream").CopyTo(contents);
        return From(ModuleFile.Open(contents.ToArray()));
    });

    /// <summary>As <see cref="Deserialize()"/>, but gives null on any failure.</summary>
    [MethodImpl(MethodImplOptions.NoInlining)]
    [DynamicSecurityMethod]
    public static CudafyModule? TryDeserialize() => TryDeserialize(Caller.FindType().Name + Extension);

    /// <summary>As <see cref="Deserialize(string)"/>, but gives null on any failure.</summary>
    public static CudafyModule? TryDeserialize(string filename) => TryDeserialize(filename, out _);

    /// <summary>As <see cref="Deserialize(string)"/>, but gives null and the reason on any failure.</summary>
    public static CudafyModule? TryDeserialize(string filename, out string errorMsg) =>
        Try(() => Deserialize(filename), out errorMsg);

    /// <summary>Deletes a module file, whose name may leave out ".cdfy". Returns whether there was one.</summary>
    public static bool Clean(string filename) => Guard(() =>
    {
        // Not the name as given, unless it is a module's: "Program" or "Program.exe" may be the program itself.
        string path = HasExtension(filename) || IsModuleFile(filename) ? filename : filename + Extension;
        bool exists = File.Exists(path);
        if (exists)
            File.Delete(path);
        return exists;
    });

    /// <summary>Saves the module in the current folder, under its <see cref="Name"/>.</summary>
    public void Serialize() => Serialize(Name + Extension);

    /// <summary>Saves the module, with the values that its static fields have now. Saving is atomic.</summary>
    /// <remarks>A module that was read from a file keeps the values that it came with.</remarks>
    /// <param name="filename">A name with no extension gets ".cdfy".</param>
    /// <exception cref="CudafyException">The file cannot be written, or the module is empty.</exception>
    public void Serialize(string filename) => Guard(() =>
    {
        string path = Path.HasExtension(Errors.NotNull(filename, "file's name")) ? filename : filename + Extension;
        ToFile().Save(Name, Path.GetFullPath(path));
        return this;
    });

    /// <summary>Writes the module to a stream, which stays open.</summary>
    public void Serialize(Stream stream) => Guard(() =>
    {
        byte[] contents = ToFile().ToBytes(Name);
        Errors.NotNull(stream, "stream").Write(contents, 0, contents.Length);
        return this;
    });

    /// <summary>As <see cref="Serialize()"/>, but gives false on any failure.</summary>
    public bool TrySerialize() => null != Try(
        () =>
        {
            Serialize();
            return this;
        },
        out _);

    /// <summary>Whether the module has kernels, and this program has the very assemblies that they came from.</summary>
    public bool TryVerifyChecksums() => HasPTX && !Changes().Any();

    /// <inheritdoc cref="TryVerifyChecksums()"/>
    public bool TryVerifyChecksums(ePlatform platform, eArchitecture arch) => TryVerifyChecksums();

    /// <summary>As <see cref="TryVerifyChecksums()"/>, but throws.</summary>
    /// <exception cref="CudafyException">The module is empty or stale.</exception>
    public void VerifyChecksums()
    {
        if (TryVerifyChecksums())
            return;
        throw new CudafyException(HasPTX
            ? $"The module {Name} does not match this program, in which these are changed or missing: "
                + $"{string.Join(", ", Changes())}. Translate it again."
            : $"The module {Name} is empty.");
    }

    /// <summary>Saves the module, unless its file is current. Failing to is no error.</summary>
    /// <remarks>The file's kernels are never used in place of these, since opening them would cost as much.</remarks>
    internal CudafyModule KeepFileCurrent()
    {
        ModuleFile? saved = Try(() => ModuleFile.Open(Name + Extension), out _);
        if (saved is null || saved.StaleAssemblies.Any())
        {
            Try(
                () =>
                {
                    // With no static values: nobody asked for the program's data to be written to disk.
                    Record().Save(Name, Name + Extension);
                    return this;
                },
                out _);
        }
        return this;
    }

    internal static T? Try<T>(Func<T> call, out string message) where T : class
    {
        message = "";
        try
        {
            return Guard(call);
        }
        catch (CudafyException error)
        {
            message = error.Message;
            return null;
        }
    }

    private static T Guard<T>(Func<T> call)
    {
        try
        {
            return call();
        }
        catch (Exception error) when (Errors.NeedsConversion(error) || error is IOException
            or UnauthorizedAccessException or NotSupportedException or TypeLoadException or TypeInitializationException)
        {
            throw new CudafyException(error.Message, error);
        }
    }

    private static bool HasExtension(string name) =>
        Errors.NotNull(name, "file's name").EndsWith(Extension, StringComparison.OrdinalIgnoreCase);

    private static bool IsModuleFile(string path) => Try(() => ModuleFile.Open(path), out _) != null;

    // On Linux, "Program" with no extension is often the program itself.
    private static string FindFile(string name) =>
        HasExtension(name) || (File.Exists(name) && (!File.Exists(name + Extension) || IsModuleFile(name)))
            ? name
            : name + Extension;

    private static CudafyModule From(ModuleFile file)
    {
        List<Type> types = [];
        List<FieldInfo> constants = [];
        List<string> changed = [];
        Dictionary<string, string> refused = [];
        foreach (string[] note in file.Notes.Select(text => text.Split(['\n'], 3)))
        {
            if (note.Length == 3 && note[0] == RefusalNote)
                refused[note[1]] = note[2];
            if (note.Length != 3 || note[0] is not (TypeNote or ConstantNote))
                continue;
            Type? type = file.FindType(note[1]);
            if (note[0] == ConstantNote && type?.GetField(note[2], DeclaredStatic) is FieldInfo field)
                constants.Add(field);
            if (note[0] == TypeNote && type != null)
                types.Add(type);
            // A listed type counts even if no kernel uses its assembly: it may have gained a kernel.
            if (note[0] == TypeNote && type?.Module.ModuleVersionId.ToString() != note[2])
                changed.Add(note[1].Split(',')[0]);
        }

        Dictionary<string, Kernel> kernels = [];
        foreach (KeyValuePair<string, Kernel> kernel in file.Translate())
            MarkedMembers.Add(kernels, kernel.Key, kernel.Value);
        // The `cilica` command writes no notes: it takes every type of an assembly.
        if (!file.Notes.Any())
        {
            types.AddRange(kernels.Values.Select(kernel => kernel.LoadedMethod?.Module.Assembly).OfType<Assembly>()
                .Distinct().SelectMany(MarkedMembers.TypesOf).Where(MarkedMembers.HasMarkedMembers));
            constants.AddRange(types.SelectMany(MarkedMembers.ConstantsOf));
        }
        return new CudafyModule(file.Name, kernels, [.. constants], [.. types])
        {
            file = file,
            changedTypes = [.. changed],
            RefusedKernels = refused,
        };
    }

    private IEnumerable<string> Changes() => (file?.StaleAssemblies ?? []).Concat(changedTypes);

    private ModuleFile ToFile()
    {
        CheckSourceIsUnedited();
        return file ?? Record().WithStaticValues();
    }

    private ModuleFile Record() => ModuleFile.Record(
        [.. Kernels.Values.Select(kernel => kernel.Method)],
        [
            .. listedTypes.Select(type => $"{TypeNote}\n{type.AssemblyQualifiedName}\n{type.Module.ModuleVersionId}"),
            .. ConstantFields.Select(
                field => $"{ConstantNote}\n{field.DeclaringType!.AssemblyQualifiedName}\n{field.Name}"),
            .. RefusedKernels.Select(kernel => $"{RefusalNote}\n{kernel.Key}\n{kernel.Value}"),
        ]);
}
