using System.Reflection;
using System.Runtime.CompilerServices;

namespace Cilica.Tests;

public sealed unsafe class InteropTests
{
    private static readonly Assembly Library = typeof(Device).Assembly;

    [Theory]
    [InlineData("cilica_dim3")]
    [InlineData("cilica_fault")]
    [InlineData("cilica_device_properties")]
    [InlineData("cilica_assembly_descriptor")]
    [InlineData("cilica_parameter")]
    [InlineData("cilica_kernel_properties")]
    [InlineData("cilica_argument")]
    [InlineData("cilica_launch_descriptor")]
    [InlineData("cilica_method_descriptor")]
    [InlineData("cilica_loop_descriptor")]
    public void CReadsEveryFieldWhereCSharpPutsIt(string name)
    {
        Type type = Library.GetType($"Cilica.Interop.{name}", throwOnError: true)!;
        Type imports = Library.GetType("Cilica.Interop.Imports", throwOnError: true)!;
        byte* bytes = stackalloc byte[128];
        for (int i = 0; i < 128; i++)
            bytes[i] = (byte)i;
        object managed = RuntimeHelpers.Box(ref *bytes, type.TypeHandle)!;

        Assert.All(type.GetProperties(), property =>
        {
            object? fromC = imports.GetMethod($"{name}_{property.Name}_get")!
                .Invoke(null, [Pointer.Box(bytes, typeof(void*))]);
            if (property.PropertyType.Name == "cilica_dim3")
                fromC = RuntimeHelpers.Box(ref *(byte*)Pointer.Unbox(fromC!), property.PropertyType.TypeHandle);
            else if (property.PropertyType.IsEnum)
                fromC = Enum.ToObject(property.PropertyType, fromC!);
            Assert.Equal(fromC, property.GetValue(managed));
        });
    }

    [Theory]
    [InlineData(PlatformID.Win32NT, false, "Windows")]
    [InlineData(PlatformID.Unix, true, "macOS")]
    public void OtherSystemsAreNamedAsNotSupportedYet(PlatformID platform, bool hasAppleFolders, string name)
    {
        object? reason = Library.GetType("Cilica.Interop.NativeLoader")!
            .GetMethod("Unsupported", BindingFlags.NonPublic | BindingFlags.Static)!
            .Invoke(null, [platform, hasAppleFolders]);
        Assert.Contains($"does not support {name} yet", (string?)reason);
    }

    [Fact]
    public void AssemblyHasTheNativeVersion()
    {
        object text = Library.GetType("Cilica.Interop.Abi")!.GetMethod("cilica_version")!.Invoke(null, null)!;
        Assert.Equal(new string((sbyte*)Pointer.Unbox(text)), Library.GetName().Version!.ToString(3));
    }
}
