using System.Numerics;
using System.Reflection;
using Cudafy;
using Cudafy.Host;
using Cudafy.IntegerIntrinsics;
using Cudafy.SIMDFunctions;
using Cudafy.Translator;
using Cudafy.Types;

namespace Cilica.Tests;

/// <summary>Checks the host's and the device's body of each function against an independent computation.</summary>
public sealed class CudafyIntrinsicTests
{
    private const int SimdCount = 82, IntegerCount = 10;

    private static readonly ulong[] Edges =
        [0, 1, ~0ul, 1ul << 63, 0x80808080, 0x7F7F7F7F, 0x80007FFF, 0x7FFF8000, 0x01FF80FE, 0x00800000];

    private static readonly ulong[,] Pairs = MakePairs();

    // The host bodies never look at the thread.
    private static GThread NoThread => null!;

    [Theory, EveryDevice]
    public void SimdFunctionsFollowTheirNames(Device device)
    {
        MethodInfo[] functions = [.. typeof(SIMDFuncs).GetMethods(BindingFlags.Public | BindingFlags.Static)
            .OrderBy(function => function.Name, StringComparer.Ordinal)];
        Assert.Equal(SimdCount, functions.Length);
        var results = new uint[Pairs.GetLength(0), SimdCount];
        Run(device, gpu => gpu.Launch(Pairs.GetLength(0), 1, Simd, Pairs, results));

        for (int pair = 0; pair < Pairs.GetLength(0); pair++)
        {
            uint a = (uint)Pairs[pair, 0], b = (uint)Pairs[pair, 1];
            foreach ((int index, MethodInfo function) in functions.Index())
            {
                object?[] arguments = [null, a, b];
                uint expected = ExpectedSimd(function.Name, a, b);
                uint onHost = (uint)function.Invoke(null, arguments[..function.GetParameters().Length])!;
                Assert.Equal(
                    (function.Name, a, b, expected, expected), (function.Name, a, b, onHost, results[pair, index]));
            }
        }
    }

    [Theory, EveryDevice]
    public void IntegerIntrinsicsAgreeWithWideArithmetic(Device device)
    {
        var results = new long[Pairs.GetLength(0), IntegerCount];
        Run(device, gpu => gpu.Launch(Pairs.GetLength(0), 1, Integers, Pairs, results));

        static long Signed24(ulong x) => (long)(x % 0x800000) - (long)(x & 0x800000);
        for (int pair = 0; pair < Pairs.GetLength(0); pair++)
        {
            ulong a = Pairs[pair, 0], b = Pairs[pair, 1];
            long[] expected =
            [
                uint.PopCount((uint)a), (long)ulong.PopCount(a), uint.LeadingZeroCount((uint)a),
                (long)ulong.LeadingZeroCount(a), (int)(Signed24(a) * Signed24(b)),
                (uint)(a % 0x1000000 * (b % 0x1000000)), Math.BigMul((int)a, (int)b) >> 32,
                (long)(Math.BigMul((uint)a, (uint)b) >> 32), Math.BigMul((long)a, (long)b, out _),
                (long)Math.BigMul(a, b, out _),
            ];
            Assert.Equal(expected, Enumerable.Range(0, IntegerCount).Select(which => Integer(NoThread, which, a, b)));
            Assert.Equal(expected, Enumerable.Range(0, IntegerCount).Select(which => results[pair, which]));
        }
    }

    [Theory, EveryDevice]
    public void ComplexNumbersAgreeWithTheClassLibrary(Device device)
    {
        // The squares of the second divisor's parts overflow a float.
        foreach (Complex b in new Complex[] { new(-0.5, 2), new(3e30f, -4e30f), new(0, 8) })
        {
            Complex a = new(3, -4);
            Complex[] expected = [a, b, a + b, a - b, a * b, a / b, Complex.Conjugate(a), Complex.Abs(b)];
            ComplexD[] doubles = [new(a.Real, a.Imaginary), new(b.Real, b.Imaginary), .. new ComplexD[6]];
            ComplexF[] singles = [.. doubles.Select(z => new ComplexF((float)z.x, (float)z.y))];
            ComplexD[] hostDoubles = [.. doubles];
            ComplexF[] hostSingles = [.. singles];
            Complexes(NoThread, hostSingles, hostDoubles);
            Run(device, gpu => gpu.Launch(1, 1, Complexes, singles, doubles));

            Assert.Equal(hostSingles, singles);
            Assert.Equal(hostDoubles, doubles);
            Assert.All(expected, (z, i) =>
            {
                Assert.InRange((new Complex(singles[i].x, singles[i].y) - z).Magnitude, 0, 1e-6 * z.Magnitude);
                Assert.InRange((new Complex(doubles[i].x, doubles[i].y) - z).Magnitude, 0, 1e-15 * z.Magnitude);
            });
        }
    }

    [Fact]
    public void OnCudaTheyLeaveNoCallsAndUseTheDevicesInstructions()
    {
        string integers = Kernel.From(Integers).GetPtx();
        Assert.All(["popc.b32", "popc.b64", "clz.b32", "mul.hi.u64"], name => Assert.Contains(name, integers));
        Assert.DoesNotContain("call.uni", integers + Kernel.From(Simd).GetPtx() + Kernel.From(Complexes).GetPtx());
    }

    private static ulong[,] MakePairs()
    {
        var random = new Random(1);
        ulong[] values = [.. Edges, .. Enumerable.Range(0, 6).Select(_ => (ulong)random.NextInt64() * 3)];
        var pairs = new ulong[values.Length * values.Length, 2];
        for (int pair = 0; pair < pairs.GetLength(0); pair++)
            (pairs[pair, 0], pairs[pair, 1]) = (values[pair / values.Length], values[pair % values.Length]);
        return pairs;
    }

    private static void Run(Device device, Action<GPGPU> launch)
    {
        using GPGPU gpu = device.OpenAsCudafy();
        gpu.LoadModule(CudafyTranslator.Cudafy(typeof(CudafyIntrinsicTests)));
        launch(gpu);
    }

    private static uint ExpectedSimd(string function, uint a, uint b)
    {
        string name = function[1..^1];
        int bits = function[^1] == '2' ? 16 : 8, size = 1 << bits;
        bool isSigned = name == "neg" || (name.EndsWith('s') && !name.EndsWith("us", StringComparison.Ordinal));
        int low = isSigned ? -size / 2 : 0, high = low + size - 1;
        int Lane(uint word, int lane) => (int)((word >> (lane * bits)) % size) is var x && x > high ? x - size : x;

        int[] lanes = [.. Enumerable.Range(0, 32 / bits).Select(lane => (Lane(a, lane), Lane(b, lane)) switch
        {
            var (x, y) => name switch
            {
                "abs" => Math.Abs(x),
                "absss" => Math.Min(Math.Abs(x), high),
                "neg" => -x,
                "negss" => Math.Min(-x, high),
                "add" => x + y,
                "sub" => x - y,
                "addss" or "addus" => Math.Clamp(x + y, low, high),
                "subss" or "subus" => Math.Clamp(x - y, low, high),
                "absdiffs" or "absdiffu" or "sads" or "sadu" => Math.Abs(x - y),
                "avgs" or "avgu" => (int)Math.Round((x + y) / 2.0, MidpointRounding.AwayFromZero),
                "haddu" => (x + y) / 2,
                "maxs" or "maxu" => Math.Max(x, y),
                "mins" or "minu" => Math.Min(x, y),
                _ => Holds(name[3..5], x, y) ? (name[..3] == "cmp" ? -1 : 1) : 0,
            },
        })];
        return name is "sads" or "sadu"
            ? (uint)lanes.Sum()
            : (uint)lanes.Select((value, lane) => (long)(value & (size - 1)) << (lane * bits)).Sum();
    }

    private static bool Holds(string relation, int x, int y) => relation switch
    {
        "eq" => x == y,
        "ne" => x != y,
        "ge" => x >= y,
        "gt" => x > y,
        "le" => x <= y,
        "lt" => x < y,
        _ => throw new ArgumentException(relation),
    };

    private static long Integer(GThread t, int which, ulong a, ulong b) => which switch
    {
        0 => t.popcount((uint)a),
        1 => t.popcountll(a),
        2 => t.clz((int)a),
        3 => t.clzll((long)a),
        4 => t.mul24((int)a, (int)b),
        5 => t.umul24((uint)a, (uint)b),
        6 => t.mulhi((int)a, (int)b),
        7 => t.umulhi((uint)a, (uint)b),
        8 => t.mul64hi((long)a, (long)b),
        _ => (long)t.umul64hi(a, b),
    };

    [Cudafy]
    private static void Integers(GThread t, ulong[,] pairs, long[,] results)
    {
        int pair = t.blockIdx.x;
        for (int which = 0; which < IntegerCount; which++)
            results[pair, which] = Integer(t, which, pairs[pair, 0], pairs[pair, 1]);
    }

    [Cudafy]
    private static void Simd(GThread t, ulong[,] pairs, uint[,] results)
    {
        int pair = t.blockIdx.x;
        uint a = (uint)pairs[pair, 0], b = (uint)pairs[pair, 1];
        uint[] alphabetical =
        [
            t.vabs2(a), t.vabs4(a), t.vabsdiffs2(a, b), t.vabsdiffs4(a, b), t.vabsdiffu2(a, b), t.vabsdiffu4(a, b),
            t.vabsss2(a), t.vabsss4(a), t.vadd2(a, b), t.vadd4(a, b), t.vaddss2(a, b), t.vaddss4(a, b),
            t.vaddus2(a, b), t.vaddus4(a, b), t.vavgs2(a, b), t.vavgs4(a, b), t.vavgu2(a, b), t.vavgu4(a, b),
            t.vcmpeq2(a, b), t.vcmpeq4(a, b), t.vcmpges2(a, b), t.vcmpges4(a, b), t.vcmpgeu2(a, b), t.vcmpgeu4(a, b),
            t.vcmpgts2(a, b), t.vcmpgts4(a, b), t.vcmpgtu2(a, b), t.vcmpgtu4(a, b), t.vcmples2(a, b),
            t.vcmples4(a, b), t.vcmpleu2(a, b), t.vcmpleu4(a, b), t.vcmplts2(a, b), t.vcmplts4(a, b),
            t.vcmpltu2(a, b), t.vcmpltu4(a, b), t.vcmpne2(a, b), t.vcmpne4(a, b), t.vhaddu2(a, b), t.vhaddu4(a, b),
            t.vmaxs2(a, b), t.vmaxs4(a, b), t.vmaxu2(a, b), t.vmaxu4(a, b), t.vmins2(a, b), t.vmins4(a, b),
            t.vminu2(a, b), t.vminu4(a, b), t.vneg2(a), t.vneg4(a), t.vnegss2(a), t.vnegss4(a), t.vsads2(a, b),
            t.vsads4(a, b), t.vsadu2(a, b), t.vsadu4(a, b), t.vseteq2(a, b), t.vseteq4(a, b), t.vsetges2(a, b),
            t.vsetges4(a, b), t.vsetgeu2(a, b), t.vsetgeu4(a, b), t.vsetgts2(a, b), t.vsetgts4(a, b),
            t.vsetgtu2(a, b), t.vsetgtu4(a, b), t.vsetles2(a, b), t.vsetles4(a, b), t.vsetleu2(a, b),
            t.vsetleu4(a, b), t.vsetlts2(a, b), t.vsetlts4(a, b), t.vsetltu2(a, b), t.vsetltu4(a, b), t.vsetne2(a, b),
            t.vsetne4(a, b), t.vsub2(a, b), t.vsub4(a, b), t.vsubss2(a, b), t.vsubss4(a, b), t.vsubus2(a, b),
            t.vsubus4(a, b),
        ];
        for (int index = 0; index < SimdCount; index++)
            results[pair, index] = alphabetical[index];
    }

    [Cudafy]
    private static void Complexes(GThread t, ComplexF[] f, ComplexD[] d)
    {
        (f[2], d[2]) = (ComplexF.Add(f[0], f[1]), ComplexD.Add(d[0], d[1]));
        (f[3], d[3]) = (ComplexF.Subtract(f[0], f[1]), ComplexD.Subtract(d[0], d[1]));
        (f[4], d[4]) = (ComplexF.Multiply(f[0], f[1]), ComplexD.Multiply(d[0], d[1]));
        (f[5], d[5]) = (ComplexF.Divide(f[0], f[1]), ComplexD.Divide(d[0], d[1]));
        (f[6], d[6]) = (ComplexF.Conj(f[0]), ComplexD.Conj(d[0]));
        (f[7].x, d[7].x) = (ComplexF.Abs(f[1]), ComplexD.Abs(d[1]));
    }
}
