using Cudafy;
using Cudafy.Translator;

namespace Cilica.Tests;

public sealed class CudafyTranslatorTests
{
    [Fact]
    public void FindsTheCallingTypeFromEveryOverload()
    {
        Func<CudafyModule>[] calls =
        [
            () => CudafyTranslator.Cudafy(),
            () => CudafyTranslator.Cudafy(eArchitecture.sm_11),
            () => CudafyTranslator.Cudafy(ePlatform.x86),
            () => CudafyTranslator.Cudafy(ePlatform.All, eArchitecture.sm_35),
            () => CudafyTranslator.Cudafy(this),
        ];
        Assert.All(calls, call => Assert.Equal([nameof(Own)], call().GetMemberNames()));
    }

    [Fact]
    public void KernelsAreTheMarkedVoidMethods()
    {
        CudafyModule module = CudafyTranslator.Cudafy(typeof(CudafyTranslatorTests), null, typeof(Mixed));
        Assert.Equal(nameof(Mixed), module.Name);
        Assert.Equal(["Own", "Run", "Store", "Weight", "Weights"], module.GetMemberNames());
        Assert.Equal(
            ["Own", "Run"],
            module.Functions.Where(each => each.Value.MethodType == eKernelMethodType.Global).Select(each => each.Key));
    }

    [Fact]
    public void AnArchitectureChoosesTheLanguageShown()
    {
        Assert.Contains("get_local_id", CudafyTranslator.Cudafy(eArchitecture.OpenCL12, typeof(Mixed)).SourceCode);
        Assert.Equal(eLanguage.OpenCL, CudafyModes.Language);
        Assert.Contains("%tid.x", CudafyTranslator.Cudafy(eArchitecture.sm_20, typeof(Mixed)).SourceCode);
    }

    [Theory]
    [InlineData("no kernel", typeof(string))]
    [InlineData("static", typeof(Instance))]
    [InlineData("Read", typeof(Untranslatable))]
    public void RefusalsComeAtOnce(string cause, params Type[] types) =>
        Assert.Contains(cause, Assert.Throws<CudafyLanguageException>(() => CudafyTranslator.Cudafy(types)).Message);

    [Fact]
    public void EnumsKeepTheirNumbers()
    {
        Assert.Equal((0, 1, 2), ((int)eGPUType.Emulator, (int)eGPUType.Cuda, (int)eGPUType.OpenCL));
        Assert.Equal((291u, 32778u), ((uint)eArchitecture.sm_35, (uint)eArchitecture.OpenCL));
    }

    [Cudafy]
    private static void Own() { }

    private static class Mixed
    {
        [Cudafy]
        private static readonly int[] Weights = [1];

        [Cudafy]
        private static void Run(int[] values, GThread thread) => Store(ref values[thread.threadIdx.x]);

        [Cudafy(eCudafyType.Device)]
        private static void Store(ref int value) => value = Weight();

        [Cudafy]
        private static int Weight() => Weights[0];
    }

    private sealed class Instance
    {
        private int calls;

        [Cudafy]
        private void Run() => calls++;
    }

    private static class Untranslatable
    {
        [Cudafy]
        private static void Read(int[] values) => values[0] = File.ReadAllBytes("data").Length;
    }
}
