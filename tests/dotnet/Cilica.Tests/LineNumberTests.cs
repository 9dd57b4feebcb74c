using System.Reflection;
using System.Text;
using System.Text.RegularExpressions;
using Cudafy;
using Cudafy.Translator;

namespace Cilica.Tests;

/// <summary>Profilers find a kernel's source through the .file and .loc directives of its PTX.</summary>
public sealed class LineNumberTests
{
    [Fact]
    public void PtxHasTheLinesOfAKernelAndItsHelpers()
    {
        string ptx = Kernel.From(Halve).GetPtx();
        Assert.Contains(701, LinesOf(ptx, "/kernel.cs"));
        Assert.Contains(55, LinesOf(ptx, "/helper.cs"));
    }

    [Fact]
    public void AnAccentedPathLeavesThePtxAscii()
    {
        string ptx = Kernel.From(Accented).GetPtx();
        Assert.True(Ascii.IsValid(ptx));
        Assert.Contains(9, LinesOf(ptx, " noyau.cs"));
    }

    [Fact]
    public void PtxHasVisualBasicLines()
    {
        MethodInfo method = typeof(VisualBasicUser.Lines).GetMethod(nameof(VisualBasicUser.Lines.Store))!;
        var ownLine = new int[1];
        VisualBasicUser.Lines.Store(ownLine);
        Assert.Contains(ownLine[0], LinesOf(Kernel.From(method).GetPtx(), "/Lines.vb"));
    }

    [Fact]
    public void BothFacesShowTheGeneratedCode()
    {
        Assert.Matches(@"\.entry \w*Halve", Kernel.From(Halve).GetPtx());
        Assert.Matches(@"kernel void \w*Halve", Kernel.From(Halve).GetOpenCLSource());
        CudafyModule module = CudafyTranslator.Cudafy(typeof(LineNumberTests));
        Assert.Contains("Halve", module.SourceCode);
        Assert.Contains(701, LinesOf(module.PTX!.PTX, "/kernel.cs"));
    }

    [Fact]
    public void TheCpuDeviceSaysWhyThreadsRunOneByOne()
    {
        static void Print(int value) => Console.WriteLine(value);
        bool isHidden = Device.Get(DeviceKind.Cpu).Kind is DeviceKind.Cuda or DeviceKind.OpenCL;
        Assert.Contains(isHidden ? "CILICA_DEVICE names another" : "because it prints", Kernel.From(Print).DescribeLanes());
    }

    private static IEnumerable<int> LinesOf(string ptx, string pathEnd)
    {
        Match file = Assert.Single(Regex.Matches(ptx, $"""\.file\s+(\d+) "[^"]*{Regex.Escape(pathEnd)}"\s"""));
        return Regex.Matches(ptx, $@"\.loc\s+{file.Groups[1].Value} (\d+) ")
            .Select(place => int.Parse(place.Groups[1].Value, provider: null));
    }

    [Cudafy]
#line 700 "kernel.cs"
    private static void Halve(float[] values) =>
        values[0] = Half(values[1]);
#line 55 "helper.cs"
    private static float Half(float value) => value / 2;
#line 9 "données/répertoire noyau.cs"
    private static void Accented(int[] values) => values[0] = 1;
#line default
}
