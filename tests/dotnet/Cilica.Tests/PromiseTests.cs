using System.Reflection;
using System.Runtime.CompilerServices;
using System.Text.RegularExpressions;

namespace Cilica.Tests;

/// <summary>What users build on changes only with its record, and the manual's code runs.</summary>
public sealed partial class PromiseTests
{
    private const BindingFlags Declared = BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance
        | BindingFlags.Static | BindingFlags.DeclaredOnly;

    [Fact]
    public void ThePublicNamesAreThoseOnRecord()
    {
        string[] lines = [.. typeof(Device).Assembly.GetExportedTypes()
            .OrderBy(type => type.FullName, StringComparer.Ordinal)
            .SelectMany(type => type.GetMembers(Declared).Select(Describe).OfType<string>()
                .Order(StringComparer.Ordinal).Prepend($"{type} : {type.BaseType}"))];
        string path = InProject("tests/promises/dotnet.txt");
        if (Environment.GetEnvironmentVariable("CILICA_UPDATE_PROMISES") != null)
            File.WriteAllLines(path, lines);
        Assert.Equal(File.ReadAllLines(path), lines);
    }

    [Theory]
    [InlineData("README.md")]
    [InlineData("docs/dotnet.md")]
    [InlineData("docs/libraries.md")]
    public void TheCodeInTheManualRuns(string page)
    {
        string[] blocks = [.. CodeBlock().Matches(File.ReadAllText(InProject(page))).Select(
            found => found.Groups[1].Value)];
        Assert.NotEmpty(blocks);
        RunTimeCompiler.Program(string.Concat(blocks)).EntryPoint!.Invoke(null, [Array.Empty<string>()]);
    }

    private static string? Describe(MemberInfo member) => member switch
    {
        MethodBase { IsPublic: true } or MethodBase { IsFamily: true } => $"  {member}{NamesOf((MethodBase)member)}",
        FieldInfo { IsPublic: true, IsLiteral: true } field => $"  {field.Name} = {field.GetRawConstantValue()}",
        FieldInfo { IsPublic: true } => $"  {member}",
        _ => null,
    };

    private static string NamesOf(MethodBase method) =>
        string.Concat(method.GetParameters().Select(each => $" {each.Name}{(each.IsOptional ? "=" : "")}"));

    private static string InProject(string path, [CallerFilePath] string here = "") =>
        Path.GetFullPath(Path.Combine(here, "../../../..", path));

    [GeneratedRegex("```csharp\n(.*?)```", RegexOptions.Singleline)]
    private static partial Regex CodeBlock();
}
