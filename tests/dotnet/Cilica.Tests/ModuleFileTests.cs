using System.Runtime.CompilerServices;
using System.Runtime.Loader;
using System.Security.Cryptography;
using Cudafy;
using Cudafy.Host;
using Cudafy.Translator;

namespace Cilica.Tests;

/// <summary>A vendor ships a .cdfy file. Each test has an empty current folder.</summary>
public sealed class ModuleFileTests : IDisposable
{
    private static readonly string FirstFormat = Path.Combine(AppContext.BaseDirectory, "format-1.cdfy");

    [Cudafy]
    private static readonly int[] Offsets = [100, 200];

    private readonly string previous = Environment.CurrentDirectory;
    private readonly DirectoryInfo folder = Directory.CreateTempSubdirectory("mes modules à ");

    public ModuleFileTests() => Environment.CurrentDirectory = folder.FullName;

    public void Dispose()
    {
        Environment.CurrentDirectory = previous;
        folder.Delete(recursive: true);
    }

    [Theory]
    [EveryDevice(NotEmulatorBecause = "It runs the original methods.")]
    public void AFileThatMonoWroteRunsWithoutItsAssemblies(Device device)
    {
        CudafyModule module = CudafyModule.Deserialize(FirstFormat);
        Assert.Null(module.Functions["Weigh"].Method);
        Assert.False(module.TryVerifyChecksums());

        using GPGPU gpu = Load(device, module);
        Assert.Equal([15, 29, 44], Run(gpu, "Weigh", 3, [1, 2, 3]));
        Assert.Equal([321, -5, 1, 'é', 77, 101, 8 * IntPtr.Size], Run(gpu, "Report", 1, new int[7]));
        Assert.Equal(int.MinValue, Run(gpu, "Wrap", 1, [int.MaxValue, 1])[0]);
        Assert.Equal(int.MinValue, Run(gpu, "AddInBasic", 1, [int.MaxValue, 1])[0]);
        CudafyException error = Assert.ThrowsAny<CudafyException>(() => Run(gpu, "AddChecked", 1, [int.MaxValue, 1]));
        var fault = Assert.IsType<KernelFaultException>(error.InnerException);
        Assert.Equal((FaultKind.Overflow, 68), (fault.Kind, fault.Line));
    }

    [Theory]
    [EveryDevice]
    public void StaticsAreReadAfreshWhereTheProgramHasThem(Device device)
    {
        (Type basic, Type kernels) = RunTimeCompiler.Load(RunTimeCompiler.Vendor(RunTimeCompiler.NewName()));
        CudafyTranslator.Cudafy(basic, kernels).Serialize("noyaux de l'été");
        CudafyModule module = CudafyModule.Deserialize("noyaux de l'été");
        module.VerifyChecksums();
        Assert.Equal("Kernels", module.Name);
        Assert.Equal(kernels.GetMethod("Weigh"), module.Functions["Weigh"].Method);

        using GPGPU gpu = Load(device, module);
        var weights = (int[])module.Constants["Weights"].Information.GetValue(null)!;
        weights[0] = 1000;
        Assert.Equal([1005], Run(gpu, "Weigh", 1, [1]));
        gpu.CopyToConstantMemory([2000], weights);
        Assert.Equal([2005], Run(gpu, "Weigh", 1, [1]));
        Run(gpu, "Report", 1, new int[7]);
        Assert.Equal(101, kernels.GetField("Calls")!.GetValue(null));
    }

    [Fact]
    public void AFileOfAnotherBuildIsStaleButStillRunsItsOwnCode()
    {
        string name = RunTimeCompiler.NewName();
        WeakReference context = SaveFromABuildThatUnloads(name, "old");
        for (int attempt = 0; context.IsAlive && attempt < 20; attempt++)
        {
            GC.Collect();
            GC.WaitForPendingFinalizers();
        }
        Assert.False(context.IsAlive, "Translating and saving must not keep an assembly loaded.");
        RunTimeCompiler.Load(RunTimeCompiler.Vendor(
            name, source => source.Replace("3 * value", "4 * value").Replace("Weights", "Renamed")));

        CudafyModule module = CudafyModule.Deserialize("old");
        Assert.False(module.TryVerifyChecksums());
        Assert.Contains(name, Assert.Throws<CudafyException>(module.VerifyChecksums).Message);
        using GPGPU gpu = Load(Device.Default, module);
        Assert.Equal([15], Run(gpu, "Weigh", 1, [1]));
    }

    [Fact]
    public void TheUsualIdiomTranslatesAgainAfterAnyBadFile()
    {
        const string path = "ModuleFileTests.cdfy";
        Assert.Null(CudafyModule.TryDeserialize());
        CudafyTranslator.Cudafy();
        byte[] whole = File.ReadAllBytes(path), damaged = [.. whole];
        damaged[whole.Length / 2] ^= 1;

        byte[] xml = [.. "<?xml version=\"1.0\" encoding=\"utf-8\"?>\r\n<CudafyModule Version=\"1.29\" />"u8];
        foreach (byte[] bad in new[] { [], whole[..^1], damaged, xml, File.ReadAllBytes(FirstFormat) })
        {
            File.WriteAllBytes(path, bad);
            Assert.False(CudafyModule.TryDeserialize() is CudafyModule found && found.TryVerifyChecksums());
            CudafyTranslator.Cudafy();
            Assert.True(CudafyModule.TryDeserialize()!.TryVerifyChecksums());
        }

        File.WriteAllBytes(path, xml);
        Assert.Null(CudafyModule.TryDeserialize("ModuleFileTests", out string reason));
        Assert.Contains("CUDAfy.NET", reason);
    }

    [Fact]
    public void CudafyLeavesACurrentFileAloneAndSurvivesOneThatItCannotWrite()
    {
        const string path = "ModuleFileTests.cdfy";
        CudafyTranslator.Cudafy();
        File.SetLastWriteTimeUtc(path, DateTime.UnixEpoch);
        CudafyTranslator.Cudafy();
        Assert.Equal(DateTime.UnixEpoch, File.GetLastWriteTimeUtc(path));

        File.Delete(path);
        Directory.CreateDirectory(path);
        CudafyModule module = CudafyTranslator.Cudafy();
        Assert.True(module.TryVerifyChecksums());
        Assert.False(module.TrySerialize());
        Assert.Contains(path, Assert.Throws<CudafyException>(module.Serialize).Message);
    }

    [Fact]
    public void NamesGetTheExtensionThatTheyLack()
    {
        CudafyModule module = CudafyTranslator.Cudafy(typeof(ModuleFileTests));
        Assert.Empty(folder.GetFiles());
        File.WriteAllText("App", "the program itself");
        module.Serialize("App");
        module.Serialize("kernels.bin");
        Assert.Equal(["App", "App.cdfy", "kernels.bin"], folder.GetFiles().Select(file => file.Name).Order());
        Assert.NotNull(CudafyModule.TryDeserialize("App"));
        Assert.NotNull(CudafyModule.TryDeserialize("kernels.bin"));

        Assert.True(CudafyModule.Clean("App"));
        Assert.False(CudafyModule.Clean("App"));
        Assert.True(CudafyModule.Clean("kernels.bin"));
        Assert.Equal("App", Assert.Single(folder.GetFiles()).Name);
    }

    [Fact]
    public void AStreamCarriesTheWholeModule()
    {
        CudafyModule module = CudafyTranslator.Cudafy(eArchitecture.sm_20, typeof(ModuleFileTests));
        using var stream = new MemoryStream();
        module.Serialize(stream);
        stream.Position = 0;
        CudafyModule copy = CudafyModule.Deserialize(stream);

        Assert.Equal(["Cilica.Tests.ModuleFileTests+Pair", "Offsets", "Shift", "Twice"], copy.GetMemberNames().Order());
        Assert.Equal(eKernelMethodType.Device, copy.Functions["Twice"].MethodType);
        Assert.Equal(module.SourceCode, copy.SourceCode);
        Assert.Contains(".entry", copy.PTX!.PTX);
        using GPGPU gpu = Load(Device.Default, copy);
        Assert.Equal([102, 204], Run(gpu, "Shift", 2, [1, 2]));
    }

    [Fact]
    public void OverloadsAndStructsThatHoldArraysSurviveTheFile()
    {
        CudafyTranslator.Cudafy(typeof(SavedKernels)).Serialize();
        using GPGPU gpu = Load(Device.Default, CudafyModule.Deserialize(nameof(SavedKernels)));
        int[] values = [0, 0];
        gpu.Launch(1, 1, nameof(SavedKernels.Fill), values);
        gpu.Launch(1, 1, nameof(SavedKernels.Fill), new SavedHolder(values));
        Assert.Equal([1, 2], values);
    }

    [Fact]
    public void AFileThatNobodyAskedForHoldsNoData()
    {
        RandomNumberGenerator.Fill(SavedKernels.Secret);
        CudafyModule module = SavedKernels.Translate();
        Assert.InRange(new FileInfo("SavedKernels.cdfy").Length, 1, SavedKernels.Secret.Length / 2);
        module.Serialize();
        Assert.True(new FileInfo("SavedKernels.cdfy").Length > SavedKernels.Secret.Length);
    }

    [Fact]
    public void EmptyAndEditedModulesAreRefused()
    {
        CudafyModule module = CudafyTranslator.Cudafy(typeof(ModuleFileTests)), empty = module.Clone();
        empty.Reset();
        Assert.False(empty.TryVerifyChecksums() || empty.HasPTX || empty.TrySerialize());
        Assert.Throws<CudafyCompileException>(() => empty.Compile(eGPUCompiler.CudaNvcc));

        module.SourceCode = module.SourceCode;
        module.Compile(eGPUCompiler.CudaNvcc);
        module.SourceCode += "__device__ int extra;";
        Assert.Throws<CudafyCompileException>(() => module.Compile(eGPUCompiler.CudaNvcc));
        Assert.Throws<CudafyCompileException>(() => Load(Device.Default, module));
    }

    [Fact]
    public void AnEmbeddedModuleIsFoundUnlessItIsUnreadable()
    {
        static System.Reflection.Assembly Embedding(byte[] file) =>
            RunTimeCompiler.Load(RunTimeCompiler.Vendor(RunTimeCompiler.NewName(), embed: file)).Kernels.Assembly;

        Assert.False(CudafyModule.HasCudafyModuleInAssembly());
        Assert.False(Embedding([.. "<CudafyModule />"u8]).HasCudafyModule());
        Assert.Contains("Weigh", Embedding(File.ReadAllBytes(FirstFormat)).GetCudafyModule().Functions.Keys);
    }

    [Fact]
    public void AWholeAssemblyIsSavedBesideItself()
    {
        string name = RunTimeCompiler.NewName();
        (byte[] basic, byte[] kernels) = RunTimeCompiler.Vendor(name);
        File.WriteAllBytes($"{name}Basic.dll", basic);
        File.WriteAllBytes($"{name}.dll", kernels);
        Assert.True(System.Reflection.Assembly.LoadFrom($"{name}.dll").TryCudafy(out string messages), messages);
        Assert.Equal(4, CudafyModule.Deserialize(name).Functions.Count);
    }

    [Fact]
    public void AFileFromALaterReleaseSaysSo()
    {
        byte[] file = File.ReadAllBytes(FirstFormat);
        file[8] = 2;
        SHA256.HashData(file.AsSpan(..^32), file.AsSpan(^32..));
        CudafyException error = Assert.Throws<CudafyException>(() => CudafyModule.Deserialize(new MemoryStream(file)));
        Assert.Contains("later release", error.Message);
    }

    [Cudafy]
    private static void Shift(GThread thread, int[] values) =>
        values[thread.threadIdx.x] = Twice(values[thread.threadIdx.x]) + Offsets[thread.threadIdx.x];

    [Cudafy]
    private static int Twice(int value) => 2 * value;

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static WeakReference SaveFromABuildThatUnloads(string name, string path)
    {
        var context = new AssemblyLoadContext(null, isCollectible: true);
        CudafyTranslator.Cudafy(RunTimeCompiler.Load(RunTimeCompiler.Vendor(name), context).Kernels).Serialize(path);
        context.Unload();
        return new WeakReference(context, trackResurrection: true);
    }

    private static GPGPU Load(Device device, CudafyModule module)
    {
        GPGPU gpu = device.OpenAsCudafy();
        gpu.LoadModule(module);
        return gpu;
    }

    private static int[] Run(GPGPU gpu, string kernel, int threads, int[] values)
    {
        int[] onDevice = gpu.CopyToDevice(values);
        gpu.Launch(1, threads, kernel, onDevice);
        gpu.CopyFromDevice(onDevice, values);
        return values;
    }

    [Cudafy]
    private struct Pair;
}

internal readonly record struct SavedHolder(int[] Values);

internal static class SavedKernels
{
    public static readonly byte[] Secret = new byte[4 << 20];

    public static CudafyModule Translate() => CudafyTranslator.Cudafy();

    [Cudafy]
    public static void Fill(int[] values) => values[0] = 1;

    [Cudafy]
    public static void Fill(SavedHolder holder) => holder.Values[1] = 2;

    [Cudafy]
    public static void Peek(int[] values) => values[0] = Secret[0];
}
