using System.Reflection;
using System.Reflection.Emit;

namespace Cilica.Tests;

public sealed class AssembliesWithNoFileTests
{
    [Theory]
    [EveryDevice(NotEmulatorBecause = "It translates nothing.")]
    public void KernelsCompiledAtRunTimeKeepTheirLanguagesRules(Device device)
    {
        (Type basic, Type kernels) = RunTimeCompiler.Load(RunTimeCompiler.Vendor(RunTimeCompiler.NewName()));
        Assert.Empty(kernels.Assembly.Location);

        Assert.Equal([15, 29, 44], Run(device, kernels.GetMethod("Weigh")!, 3, [1, 2, 3]));
        Assert.Equal(int.MinValue, Run(device, basic.GetMethod("Wrap")!, 1, [int.MaxValue, 1])[0]);
        Assert.Equal(int.MinValue, Run(device, kernels.GetMethod("AddInBasic")!, 1, [int.MaxValue, 1])[0]);
        KernelFaultException fault = Assert.Throws<KernelFaultException>(
            () => Run(device, kernels.GetMethod("AddChecked")!, 1, [int.MaxValue, 1]));
        Assert.Equal((FaultKind.Overflow, "Vendor.cs", 68), (fault.Kind, fault.File, fault.Line));
    }

    [Fact]
    public void TheLanguageIsKnownAfterReadyToRunOverwritesTheLinkerVersion()
    {
        static byte[] Relinked(byte[] image)
        {
            image[BitConverter.ToInt32(image, 60) + 26] = 11;
            return image;
        }

        byte[] library = Relinked(File.ReadAllBytes(typeof(CheckedKernels.Kernels).Assembly.Location));
        MethodInfo narrow = Assembly.Load(library).GetType("CheckedKernels.Kernels")!.GetMethod("NarrowAll")!;
        const int byteOfLong = 17;
        var results = new long[1, 32];
        Device.Default.Launch(1, 1, Kernel.From(narrow), new double[1], new[] { 300L }, results);
        Assert.Equal(44, results[0, byteOfLong]);

        (byte[] basic, byte[] kernels) = RunTimeCompiler.Vendor(RunTimeCompiler.NewName());
        MethodInfo add = RunTimeCompiler.Load((basic, Relinked(kernels))).Kernels.GetMethod("AddChecked")!;
        Assert.Throws<KernelFaultException>(() => Run(Device.Default, add, 1, [int.MaxValue, 1]));
    }

    [Fact]
    public void AReferenceThatWasLoadedFromBytesNeedsNoResolver()
    {
        (byte[] basic, byte[] kernels) = RunTimeCompiler.Vendor(RunTimeCompiler.NewName());
        Assembly.Load(basic);
        MethodInfo method = Assembly.Load(kernels).GetType("Vendor.Kernels")!.GetMethod("AddInBasic")!;
        Assert.Equal([7, 4], Run(Device.Default, method, 1, [3, 4]));
    }

    [Fact]
    public void AGenericKernelTakesATypeFromAnAssemblyWithNoFile()
    {
        Type kernels = RunTimeCompiler.Load(RunTimeCompiler.Vendor(RunTimeCompiler.NewName())).Kernels;
        MethodInfo method = typeof(AssembliesWithNoFileTests)
            .GetMethod(nameof(Measure), BindingFlags.NonPublic | BindingFlags.Static)!
            .MakeGenericMethod(kernels.Assembly.GetType("Vendor.Mixed")!);
        int[] expected = [0];
        method.Invoke(null, [expected]);
        Assert.Equal(expected, Run(Device.Default, method, 1, [0]));
    }

    [Fact]
    public void AnEmittedAssemblyIsRefusedUntilItIsPersisted()
    {
        var name = new AssemblyName("Emitted");
        MethodInfo emitted = DefineKernel(AssemblyBuilder.DefineDynamicAssembly(name, AssemblyBuilderAccess.Run))
            .GetMethod("Fill")!;
        Exception error = Assert.Throws<KernelTranslationException>(() => Kernel.From(emitted));
        Assert.Contains("PersistedAssemblyBuilder", error.Message);

        var builder = new PersistedAssemblyBuilder(name, typeof(object).Assembly);
        DefineKernel(builder);
        using var image = new MemoryStream();
        builder.Save(image);
        MethodInfo persisted = Assembly.Load(image.ToArray()).GetType("Kernels")!.GetMethod("Fill")!;
        Assert.Equal([7], Run(Device.Default, persisted, 1, [0]));
    }

    private static unsafe void Measure<T>(int[] values) where T : unmanaged => values[0] = sizeof(T);

    private static int[] Run(Device device, MethodInfo method, int threads, int[] values)
    {
        device.Launch(1, threads, Kernel.From(method), values);
        return values;
    }

    private static Type DefineKernel(AssemblyBuilder assembly)
    {
        TypeBuilder type = assembly.DefineDynamicModule("Emitted").DefineType("Kernels", TypeAttributes.Public);
        ILGenerator code = type
            .DefineMethod("Fill", MethodAttributes.Public | MethodAttributes.Static, typeof(void), [typeof(int[])])
            .GetILGenerator();
        OpCode[] body = [OpCodes.Ldarg_0, OpCodes.Ldc_I4_0, OpCodes.Ldc_I4_7, OpCodes.Stelem_I4, OpCodes.Ret];
        foreach (OpCode each in body)
            code.Emit(each);
        return type.CreateType();
    }
}
