using System.Reflection;
using System.Runtime.Loader;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.Emit;
using Microsoft.CodeAnalysis.VisualBasic;

namespace Cilica.Tests;

/// <summary>Compiles the sources of tests/module_files as the tests run, and loads them from bytes.</summary>
internal static class RunTimeCompiler
{
    private static readonly MetadataReference[] Library = [..
        new[] { typeof(object).Assembly, Assembly.Load("System.Runtime"), typeof(Device).Assembly }
            .Select(assembly => MetadataReference.CreateFromFile(assembly.Location))];

    public static string Source(string name) => File.ReadAllText(Path.Combine(AppContext.BaseDirectory, name));

    /// <summary>The Visual Basic library and the C# one that calls it, under names that nothing else has.</summary>
    public static (byte[] Basic, byte[] Kernels) Vendor(
        string name, Func<string, string>? edit = null, byte[]? embed = null)
    {
        byte[] basic = Emit(VisualBasicCompilation.Create(
            name + "Basic",
            [VisualBasicSyntaxTree.ParseText(Source("Vendor.vb"))],
            Library,
            new(OutputKind.DynamicallyLinkedLibrary, deterministic: true)));
        string source = edit?.Invoke(Source("Vendor.cs")) ?? Source("Vendor.cs");
        return (basic, Emit(
            CSharpCompilation.Create(
                name,
                [CSharpSyntaxTree.ParseText(source, path: "Vendor.cs", encoding: System.Text.Encoding.UTF8)],
                [.. Library, MetadataReference.CreateFromImage(basic)],
                new(OutputKind.DynamicallyLinkedLibrary, deterministic: true)),
            embed is null ? null : [new($"Space.{name}.cdfy", () => new MemoryStream(embed), isPublic: true)]));
    }

    public static (Type Basic, Type Kernels) Load(
        (byte[] Basic, byte[] Kernels) images, AssemblyLoadContext? context = null)
    {
        context ??= new AssemblyLoadContext(null);
        return (context.LoadFromStream(new MemoryStream(images.Basic)).GetType("Basic")!,
            context.LoadFromStream(new MemoryStream(images.Kernels)).GetType("Vendor.Kernels")!);
    }

    /// <summary>Top-level statements, with the usings of a new console project.</summary>
    public static Assembly Program(string source)
    {
        string[] usings = ["System", "System.Linq", "System.Threading", "System.Threading.Tasks"];
        string[] files = ((string)AppContext.GetData("TRUSTED_PLATFORM_ASSEMBLIES")!).Split(Path.PathSeparator);
        return Assembly.Load(Emit(CSharpCompilation.Create(
            NewName(),
            [CSharpSyntaxTree.ParseText(
                string.Concat(usings.Select(name => $"using {name}; ")) + source, encoding: System.Text.Encoding.UTF8)],
            files.Where(file => Path.GetFileName(file).Split('.') is ["System", ..] or ["Cilica", "dll"])
                .Select(file => MetadataReference.CreateFromFile(file)))));
    }

    public static string NewName() => $"Vendor{Guid.NewGuid():N}";

    private static byte[] Emit(Compilation compilation, ResourceDescription[]? resources = null)
    {
        using var image = new MemoryStream();
        EmitResult result = compilation.Emit(
            image,
            manifestResources: resources,
            options: compilation is CSharpCompilation
                ? new(debugInformationFormat: DebugInformationFormat.Embedded)
                : null);
        Assert.True(result.Success, string.Join('\n', result.Diagnostics));
        return image.ToArray();
    }
}
