// The kernels make the very calls that these rules advise against, since users do.
#pragma warning disable CA1305, CA1825, CA1834, CA1863, CA2241
#define DEBUG
using System.Diagnostics;
using System.Globalization;

namespace Cilica.Tests;

/// <summary>Each kernel is also run as an ordinary method, and must print the same.</summary>
public sealed class PrintingTests
{
    private static string name = "";

    private enum Colour : byte { Red, Green, Blue }

    [Flags]
    private enum Sides : long { Left = 1, Right = 1L << 40 }

    [Theory, EveryDevice]
    public void ValuesPrintAsInDotNet(Device device) => AssertSame(device, Values);

    [Theory, EveryDevice]
    public void CompositeFormatsPrintAsInDotNet(Device device) => AssertSame(device, Composite);

    [Theory, EveryDevice]
    public void InterpolationPrintsAsInDotNet(Device device) => AssertSame(device, Interpolated);

    [Theory, EveryDevice]
    public void ConcatenationPrintsAsInDotNet(Device device) => AssertSame(device, Concatenated);

    [Theory, EveryDevice]
    public void StringsAreBuiltInLoops(Device device) => AssertSame(device, Looping);

    [Theory, EveryDevice]
    public void LiteralsCanBeRead(Device device) => AssertSame(device, Literals);

    [Theory, EveryDevice]
    public void VisualBasicPrintsAsInDotNet(Device device) => AssertSame(device, VisualBasicUser.Printing.Print);

    [Theory, EveryDevice]
    public void StaticStringsPrintWhateverTheyHold(Device device)
    {
        name = "{0} %d %n \0 \ud800 é " + new string('x', 5000);
        AssertSame(device, Named);
    }

    [Theory, EveryDevice]
    public void CFormatsPrintAsPrintfDoes(Device device) => Assert.Equal(
        "    3|3  |0x00ff|1.50|ab|A|-3000000000000|4294967293|7%\n100% done\n3 %d\n%d\n",
        Printed(() => device.Launch(1, 1, CFormats, 3)));

    [Theory, EveryDevice]
    public void DebugTextGoesToTheConsole(Device device) =>
        Assert.Equal("n: 3\n3 of 4\nbig 3\n", Printed(() => device.Launch(1, 1, Debugging, 3)));

    [Theory, EveryDevice(NotEmulatorBecause = "It calls .NET's own Console, which throws.")]
    public void ABadFormatIsReportedInItsPlace(Device device) => Assert.Matches(
        @"^\[Cilica: a kernel's message could not be formatted\..*\]\nnext\n$",
        Printed(() => device.Launch(1, 1, BadFormat, 3)));

    [Theory, EveryDevice(NotEmulatorBecause = "It has no log to fill.")]
    public void EachMessageIsWholeOrCountedAsDropped(Device device)
    {
        const int Threads = 1 << 17;
        string[] lines = Printed(() => device.Launch(Threads / 128, 128, Chatter, 3)).TrimEnd().Split('\n');
        Assert.StartsWith($"[Cilica: {Threads - (lines.Length - 1)} messages were dropped", lines[^1]);
        Assert.InRange(lines.Length, 10_000, Threads);
        Assert.Subset(Enumerable.Range(0, Threads).Select(i => $"{i} {i * 3}").ToHashSet(), lines[..^1].ToHashSet());
        Assert.Equal(lines.Length, lines.Distinct().Count());
        Assert.Equal("0 0\n", Printed(() => device.Launch(1, 1, Chatter, 3)));
    }

    [Theory, EveryDevice]
    public void TextComesBeforeTheFault(Device device)
    {
        KernelFaultException fault = null!;
        Assert.Equal("about to fail\n", Printed(() => fault = FaultOf(device, 0)));
        Assert.Equal(FaultKind.Throw, fault.Kind);
        Assert.Contains($"InvalidOperationException: bad {Computed(device, 0)} here", fault.Message);
    }

    [Theory, EveryDevice]
    public void AssertionsAreFaults(Device device)
    {
        string[] messages =
            ["an assertion failed.", ": plain.", $": how is {Computed(device, 3)}", ": gave up", ": traced detail"];
        for (int how = 1; how <= messages.Length; how++)
        {
            KernelFaultException fault = FaultOf(device, how);
            Assert.Equal(FaultKind.Assert, fault.Kind);
            Assert.Contains(messages[how - 1], fault.Message);
            Assert.EndsWith(nameof(Failing), fault.MethodName);
        }
        device.Launch(1, 1, Failing, 9);
        device.Synchronize();
    }

    [Theory, EveryDevice(NotEmulatorBecause = "Only translation limits the parts.")]
    public void AStringOfTooManyPartsIsAFault(Device device) => Assert.Contains(
        "at most 63 parts",
        Assert.Throws<KernelFaultException>(() => Printed(() => device.Launch(1, 1, Growing, 70))).Message);

    [Fact]
    public void ReadingAComputedStringIsRefused() => Assert.Contains(
        "CIL019: String.Length",
        Assert.Throws<KernelTranslationException>(() => Kernel.From((Action<int[]>)Measuring)).Message);

    // Only the Emulator has the values in a fault's message.
    private static string Computed(Device device, int value) => device.Kind == DeviceKind.Emulator ? $"{value}" : "…";

    private static KernelFaultException FaultOf(Device device, int how) => Assert.Throws<KernelFaultException>(() =>
    {
        device.Launch(1, 1, Failing, how);
        device.Synchronize();
    });

    private static void AssertSame(Device device, Action<int> kernel)
    {
        var culture = (CultureInfo)CultureInfo.InvariantCulture.Clone();
        culture.NumberFormat.NumberDecimalSeparator = "·";
        culture.NumberFormat.NegativeSign = "~";
        CultureInfo before = CultureInfo.CurrentCulture;
        CultureInfo.CurrentCulture = culture;
        try
        {
            string expected = Printed(() => kernel(3));
            Assert.NotEmpty(expected);
            Assert.Equal(expected, Printed(() => device.Launch(1, 1, kernel, 3)));
        }
        finally
        {
            CultureInfo.CurrentCulture = before;
        }
    }

    private static string Printed(Action action)
    {
        TextWriter before = Console.Out;
        using var text = new StringWriter { NewLine = "\n" };
        Console.SetOut(text);
        try
        {
            action();
            foreach (Device device in Device.All)
                device.Synchronize();
        }
        finally
        {
            Console.SetOut(before);
        }
        return text.ToString();
    }

    private static void Values(int n)
    {
        Console.Write(-n);
        Console.Write(' ');
        Console.WriteLine(n > 2);
        Console.WriteLine(ulong.MaxValue - (uint)n);
        Console.WriteLine(1f / n);
        Console.WriteLine(-1e20 / n);
        Console.WriteLine();
        Console.WriteLine("{0} stays, 100%d too: é😀");
        Console.WriteLine((string?)null);
        Console.WriteLine(new[] { 'a', (char)('a' + n), 'c' }, 1, 2);
        Console.WriteLine((Colour)(n - 1));
        Console.WriteLine((Half)(1f / n));
    }

    private static void Composite(int n)
    {
        Console.WriteLine("{{{0,6:F2}}}|{0,-8:0.0#}|", 1.0 / n);
        Console.WriteLine("{1:X4} {0} {2,5}", (sbyte)-n, (short)-n, n.ToString("D3"));
        Console.WriteLine(
            "{0} {1} {2:N0} {3} {4:D}", null, 'c', (nint)n * 1000, (Sides)(n - 2) | Sides.Right, Colour.Blue);
        Console.WriteLine(string.Format("{0:E2} {1:P0}", new object[] { (Half)n, 0.25f * n }) + "!");
    }

    private static void Interpolated(int n)
    {
        object boxed = -n;
        Console.WriteLine($"{n}|{n / 7f,8:F3}|{"left",-6}|{$"in{n}",6}|{boxed:D2}|{n == 3}|{{}}");
        Console.WriteLine($"{(Colour)n} {(Colour)(n - 2),7} {(Half)0.1f * (Half)n:G3} " + $"{new Point(n, -n),9}");
        Console.WriteLine($"{new Dim3(n, 2)}");
    }

    private static void Concatenated(int n)
    {
        Console.WriteLine("a" + n);
        Console.WriteLine("a" + (n / 7.0) + (char)('a' + n) + "z");
        Console.WriteLine(n + ", " + -n + ", " + (n > 0) + ", " + ((Colour)(n - 3)).ToString() + (n > 1 ? "s" : null));
        Console.WriteLine(((Half)n).ToString("F1") + (1.5f * n).ToString("F2") + ((byte)n).ToString("x2"));
    }

    private static void Looping(int n)
    {
        string all = "";
        string previous = "none";
        for (int i = 0; i < n; i++)
        {
            string current = $"<{i}>";
            Console.WriteLine("{0} after {1}, {2} {3}", current, previous, i, (Half)i);
            Console.WriteLine(i + " and " + (i * 0.5) + " and " + current);
            previous = current;
            all += i + ";";
        }
        Console.WriteLine(all);
    }

    private static void Literals(int n)
    {
        string[] words = ["zero", "one", "two", "three", string.Empty];
        int total = 0;
        for (int i = n - 3; i < words.Length; i++)
        {
            string word = words[i];
            total += word switch { "zero" => 1, "two" => 20, "three" => 300, "" => 4000, _ => 0 };
            foreach (char letter in word)
                total += letter * word.Length;
            total += string.IsNullOrEmpty(word) ? 7 : word.AsSpan(1)[0] + (word != words[n] ? 1 : 0);
        }
        Console.WriteLine($"{total} {words[n]}");
    }

    private static void Named(int n) => Console.WriteLine($"{name}={n}");

    private static void CFormats(int n)
    {
        Console.WriteLine(
            "%5d|%-3i|0x%04x|%.2f|%s|%c|%lld|%u|%d%%", n, n, 255, n / 2f, "ab", 65, n * -1000000000000, -n, 7);
        Console.WriteLine("100% done", n);
        Console.WriteLine("{0} %d", n);
        Console.WriteLine("%d");
    }

    private static void Debugging(int n)
    {
        Debug.Write(n, "n");
        Debug.WriteLine("");
        Debug.WriteLine("{0} of {1}", n, 4);
        Debug.WriteLineIf(n > 2, $"big {n}");
        Debug.WriteLineIf(n < 2, "small");
    }

    private static void BadFormat(int n)
    {
        Console.WriteLine("{1}", n);
        Console.WriteLine("next");
    }

    private static void Chatter(int n) => Console.WriteLine($"{Grid.Index.X} {Grid.Index.X * n}");

    private static void Failing(int how)
    {
        if (how == 0)
        {
            Console.WriteLine("about to fail");
            throw new InvalidOperationException($"bad {how} here");
        }
        Debug.Assert(how != 1, null);
        Debug.Assert(how != 2, "plain");
        Debug.Assert(how != 3, $"how is {how}");
        if (how == 4)
            Debug.Fail("gave up");
        Trace.Assert(how != 5, "traced", "detail");
    }

    private static void Growing(int n)
    {
        string text = "";
        for (int i = 0; i < n; i++)
            text += i;
        Console.WriteLine(text);
    }

    private static void Measuring(int[] values) => values[0] = $"{values[1]}".Length;

    private readonly struct Point(int x, int y)
    {
        public override string ToString() => $"({x}, {y})";
    }
}
