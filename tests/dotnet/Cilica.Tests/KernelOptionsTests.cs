using Cudafy;
using Cudafy.Translator;

namespace Cilica.Tests;

public sealed class KernelOptionsTests
{
    private const string Fused = "fma.rn.f32";

    [Fact]
    public void FastMathHoldsWhereItIsWrittenAndNowhereElse()
    {
        float[] x = [1];
        Assert.Contains(Fused, PtxOf([FastMath] (int i) => x[i] = MultiplyAdd(x[i])));
        Assert.DoesNotContain(Fused, PtxOf(i => x[i] = MultiplyAdd(x[i])));
        Assert.Contains(Fused, PtxOf(Marked.BodyFor(x)));
        Assert.Contains(Fused, Kernel.From(Fast).GetPtx());
    }

    [Fact]
    public void AModuleFileKeepsTheOptions()
    {
        using var file = new MemoryStream();
        CudafyTranslator.Cudafy(typeof(KernelOptionsTests)).Serialize(file);
        file.Position = 0;
        Assert.Contains(Fused, CudafyModule.Deserialize(file).PTX!.PTX);
    }

    [Theory, EveryDevice]
    public void FastMathLeavesTheLibrarysRoundingAndFunctionsAlone(Device device)
    {
        float[] x = [0.1f, 2.5f, 3.5f, 1e-6f, 1000.3f, 70000f];
        float[] halves = new float[x.Length], whole = new float[x.Length];
        float[] sines = new float[x.Length], exact = new float[x.Length];
        device.For(x.Length, i => exact[i] = MathF.Sin(x[i]));
        device.For(x.Length, [FastMath] (int i) =>
            (halves[i], whole[i], sines[i]) = ((float)(Half)x[i], MathF.Round(x[i]), MathF.Sin(x[i])));
        Assert.Equal(x.Select(each => (float)(Half)each), halves);
        Assert.Equal(x.Select(each => MathF.Round(each)), whole);
        Assert.Equal(exact, sines);
    }

    [Theory]
    [EveryDevice(NotEmulatorBecause = ".NET always checks indices.")]
    public void UncheckedCoversHelpersAndSpans(Device device)
    {
        using DeviceArray<int> all = device.Upload([1, 2, 3, 4]);
        DeviceArray<int> first = all[..1];
        int[] plain = [10, 20, 30];
        device.For(3, [Unchecked] (int i) => Store(first, i, plain.AsSpan(0, 1)[i]));
        Assert.Equal([10, 20, 30, 4], all.ToArray());
        Assert.Throws<KernelFaultException>(() => device.For(3, i => Store(first, i, plain[i])));
    }

    private static string PtxOf(Action<int> body) => Kernel.FromLoopBody(body).GetPtx();

    private static float MultiplyAdd(float x) => x * x + 3;

    private static void Store(DeviceArray<int> array, int index, int value) => array[index] = value;

    [Cudafy, FastMath]
    private static void Fast(float[] x) => x[0] = MultiplyAdd(x[0]);

    [FastMath]
    private static class Marked
    {
        public static Action<int> BodyFor(float[] x) => i => x[i] = MultiplyAdd(x[i]);
    }
}
