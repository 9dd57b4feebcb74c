using System.Reflection;
using System.Text;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.Emit;

namespace Cilica.Testing;

/// <summary>Compiles generated C#. Only this class needs the SDK, and the Microsoft.CodeAnalysis files.</summary>
internal static class Compiler
{
    private static readonly MetadataReference[] References =
    [
        .. Directory.GetFiles(FrameworkFolder, "*.dll").Append(typeof(Device).Assembly.Location)
            .Select(path => MetadataReference.CreateFromFile(path)),
    ];

    private static string FrameworkFolder => typeof(Compiler).Assembly.GetCustomAttributes<AssemblyMetadataAttribute>()
        .Single(entry => entry.Key == nameof(FrameworkFolder)).Value!;

    /// <summary>Writes the assembly, with its portable PDB beside it.</summary>
    public static void Compile(string sourcePath, string assemblyPath, bool optimize)
    {
        var compilation = CSharpCompilation.Create(
            Path.GetFileNameWithoutExtension(assemblyPath),
            [CSharpSyntaxTree.ParseText(File.ReadAllText(sourcePath), path: sourcePath, encoding: Encoding.UTF8)],
            References,
            new CSharpCompilationOptions(
                OutputKind.DynamicallyLinkedLibrary, allowUnsafe: true, deterministic: true, warningLevel: 0,
                optimizationLevel: optimize ? OptimizationLevel.Release : OptimizationLevel.Debug));
        using FileStream assembly = File.Create(assemblyPath);
        using FileStream symbols = File.Create(Path.ChangeExtension(assemblyPath, "pdb"));
        EmitResult result = compilation.Emit(
            assembly, symbols, options: new EmitOptions(debugInformationFormat: DebugInformationFormat.PortablePdb));
        if (!result.Success)
            throw new InvalidOperationException(string.Join('\n', result.Diagnostics.Take(10)));
    }
}
