using System.Reflection;
using System.Runtime.InteropServices;
using static Cilica.Interop.cilica_module_list;

namespace Cilica;

/// <summary>A recording of some kernels, and its ties to the assemblies of the running program.</summary>
internal sealed unsafe class ModuleFile
{
    private const BindingFlags Declared = BindingFlags.Static | BindingFlags.Instance | BindingFlags.Public
        | BindingFlags.NonPublic | BindingFlags.DeclaredOnly;

    private readonly NativeHandle handle;
    private readonly Dictionary<string, Assembly?> assemblies = [];
    private readonly List<string> stale = [];

    private ModuleFile(NativeHandle handle) => this.handle = handle;

    public string Name
    {
        get
        {
            byte* text;
            cilica_module_get_name(handle.Value, &text).Check();
            string name = Utf8.Decode(text);
            GC.KeepAlive(this);
            return name;
        }
    }

    public IEnumerable<string> Notes => List(CILICA_LIST_NOTES).Select(item => item.Name);

    /// <summary>The recorded assemblies that this program lacks, or has in another build.</summary>
    public IEnumerable<string> StaleAssemblies => stale;

    /// <summary>Records the methods. Their static fields have no values yet.</summary>
    public static ModuleFile Record(MethodInfo[] methods, string[] notes)
    {
        using var texts = new Utf8List(notes);
        ulong module;
        fixed (cilica_kernel_choice* choices = methods.Select(Choose).ToArray())
        {
            var descriptor = new cilica_recording_descriptor
            {
                struct_size = (uint)sizeof(cilica_recording_descriptor),
                kernels = choices,
                kernel_count = (uint)methods.Length,
                notes = texts.Items,
                note_count = texts.Count,
            };
            cilica_module_record(&descriptor, &module).Check();
        }

        var file = new ModuleFile(new NativeHandle(module));
        foreach (Assembly assembly in AssemblyFinder.WithReferences(methods.Select(method => method.Module.Assembly)))
            file.assemblies[assembly.GetName().Name!] = assembly;
        return file;
    }

    public static ModuleFile Open(string path)
    {
        ulong module;
        fixed (byte* text = Utf8.Encode(path))
            cilica_module_open_file(text, LoadedMetadata.Runtime, &module).Check();
        return new ModuleFile(new NativeHandle(module)).FindAssemblies();
    }

    public static ModuleFile Open(byte[] contents)
    {
        ulong module;
        fixed (byte* bytes = contents)
            cilica_module_open_bytes(bytes, (ulong)contents.Length, LoadedMetadata.Runtime, &module).Check();
        return new ModuleFile(new NativeHandle(module)).FindAssemblies();
    }

    /// <summary>Gives the static fields of a new recording the values that they have now.</summary>
    public ModuleFile WithStaticValues()
    {
        Item[] statics = List(CILICA_LIST_STATICS);
        for (uint index = 0; index < statics.Length; index++)
            RecordStatic(index, statics[index]);
        return this;
    }

    public void Save(string name, string path)
    {
        fixed (byte* nameText = Utf8.Encode(name), pathText = Utf8.Encode(path))
            cilica_module_save_file(handle.Value, nameText, pathText).Check();
        GC.KeepAlive(this);
    }

    public byte[] ToBytes(string name)
    {
        void* bytes;
        ulong size;
        fixed (byte* text = Utf8.Encode(name))
            cilica_module_save_bytes(handle.Value, text, &bytes, &size).Check();
        GC.KeepAlive(this);
        byte[] contents = new byte[size];
        Marshal.Copy((IntPtr)bytes, contents, 0, contents.Length);
        return contents;
    }

    /// <summary>The recorded kernels, by the names of their methods.</summary>
    public IEnumerable<KeyValuePair<string, Kernel>> Translate() => List(CILICA_LIST_KERNELS).Select(Translate);

    /// <summary>Null when the program does not have the type.</summary>
    public Type? FindType(string qualifiedName)
    {
        try
        {
            return AssemblyFinder.FindType(qualifiedName, name => FindAssembly(name.Name!), throwOnError: false);
        }
        catch (Exception error) when (error is TypeLoadException or IOException or BadImageFormatException)
        {
            return null;
        }
    }

    /// <summary>Its data lives as long as this object.</summary>
    public cilica_argument RecordedArgument(NativeHandle kernel, uint index)
    {
        cilica_argument argument;
        cilica_module_get_static_argument(handle.Value, kernel.Value, index, &argument).Check();
        GC.KeepAlive(this);
        return argument;
    }

    private static cilica_kernel_choice Choose(MethodInfo method) =>
        new() { assembly = KernelAssembly.Of(method.Module).Handle.Value, token = (uint)method.MetadataToken };

    private Assembly? FindAssembly(string name) =>
        assemblies.TryGetValue(name, out Assembly? known) ? known : AssemblyFinder.Candidates(name).FirstOrDefault();

    private ModuleFile FindAssemblies()
    {
        Item[] recorded = List(CILICA_LIST_ASSEMBLIES);
        for (uint index = 0; index < recorded.Length; index++)
        {
            Assembly[] candidates = AssemblyFinder.Candidates(recorded[index].Name);
            Assembly? same = candidates.FirstOrDefault(candidate => Matches(index, candidate));
            assemblies[recorded[index].Name] = same ?? candidates.FirstOrDefault();
            if (same is null)
                stale.Add(recorded[index].Name);
        }
        return this;
    }

    private bool Matches(uint index, Assembly assembly)
    {
        uint matches;
        NativeHandle loaded = KernelAssembly.Of(assembly.ManifestModule).Handle;
        cilica_module_verify_checksum(handle.Value, index, loaded.Value, &matches).Check();
        GC.KeepAlive(assembly);
        GC.KeepAlive(this);
        return matches != 0;
    }

    private KeyValuePair<string, Kernel> Translate(Item item)
    {
        ulong kernel;
        fixed (byte* text = Utf8.Encode(item.Name))
            cilica_kernel_create(handle.Value, text, &kernel).Check();
        string[] parts = item.Name.Split('.');
        string name = parts[parts.Length - 1].Split('#')[0];
        Type? type = FindType(item.DeclaringType);
        // A token tells overloads apart, but only in the build that was recorded.
        bool isSameBuild = !stale.Contains(type?.Assembly.GetName().Name ?? "");
        MethodInfo[] methods = [.. type?.GetMethods(Declared).Where(method => isSameBuild
            ? method.MetadataToken == item.Token
            : method.Name == name && method.IsStatic && method.ReturnType == typeof(void)) ?? []];
        return new(name, new Kernel(this, $"{parts[parts.Length - 2]}.{name}", methods, new NativeHandle(kernel)));
    }

    private void RecordStatic(uint index, Item item)
    {
        Type? type = FindType(item.DeclaringType);
        object? value = null;
        try
        {
            foreach (string name in item.Name.Split('\n'))
            {
                if (type?.GetField(name, Declared) is not FieldInfo field)
                    return;
                value = field.GetValue(value);
                type = field.FieldType;
            }
        }
        catch (Exception error) when (error is TypeInitializationException or TargetInvocationException)
        {
            // Only a branch that this host never takes can name such a field, or the kernel would not have loaded.
            return;
        }

        Layout layout = Layout.Of(KernelParameter.ElementOf(type!));
        var argument = new cilica_argument { type = layout.Code, size = (uint)layout.Size };
        if (type!.IsValueType)
        {
            var cell = Array.CreateInstance(type, 1);
            cell.SetValue(value, 0);
            value = cell;
        }
        else
        {
            argument.flags = value is null ? (uint)cilica_argument_flag.CILICA_ARGUMENT_NULL : 0;
            argument.rank = type.IsArray ? (uint)type.GetArrayRank() : 1;
            Shape shape = value is Array array ? Shape.Of(array) : new Shape((value as string)?.Length ?? 0);
            argument.length0 = (ulong)shape.Length0;
            argument.length1 = value is null ? 0 : (ulong)shape.Length1;
            argument.length2 = value is null ? 0 : (ulong)shape.Length2;
        }
        fixed (byte* data = &layout.DataOf(value ?? Array.CreateInstance(layout.Type, 0)))
        {
            argument.data = data;
            cilica_module_set_static(handle.Value, index, &argument).Check();
        }
        GC.KeepAlive(this);
    }

    private Item[] List(cilica_module_list list)
    {
        uint count;
        cilica_module_get_count(handle.Value, list, &count).Check();
        var items = new Item[count];
        for (uint index = 0; index < count; index++)
        {
            var item = new cilica_module_item { struct_size = (uint)sizeof(cilica_module_item) };
            cilica_module_get_item(handle.Value, list, index, &item).Check();
            items[index] = new Item(Utf8.Decode(item.name), Utf8.Decode(item.declaring_type), (int)item.token);
        }
        GC.KeepAlive(this);
        return items;
    }

    private sealed class Item(string name, string declaringType, int token)
    {
        public string Name => name;

        public string DeclaringType => declaringType;

        public int Token => token;
    }
}
