using System.Diagnostics;
using System.Reflection;
using System.Text;
using Cilica.Testing;

namespace Cilica.Benchmarks;

/// <summary>Times the translation of a long kernel, and of one ten times as long, from CIL to each target.</summary>
internal static class Translation
{
    public const string Name = "translation";

    private const int LinesPerStage = 20;

    public static void Report()
    {
        (string Name, Action<Kernel> Translate)[] targets =
        [
            ("PTX", kernel => kernel.GetPtx()),
            ("OpenCL C", kernel => kernel.GetOpenCLSource()),
            ("CPU", kernel => kernel.Prepare(Device.Get(DeviceKind.Cpu))),
        ];
        DirectoryInfo folder = Directory.CreateTempSubdirectory();
        try
        {
            Type small = Build(folder.FullName, 2_000), large = Build(folder.FullName, 20_000);
            Console.WriteLine($"{"Seconds to",-10} {"2,000 lines",12} {"20,000 lines",13} {"ratio",6}");
            foreach ((int index, (string name, Action<Kernel> translate)) in targets.Index())
            {
                double first = Seconds(small, index, translate), second = Seconds(large, index, translate);
                Console.WriteLine($"{name,-10} {first,12:F2} {second,13:F2} {second / first,6:F1}");
            }
        }
        finally
        {
            folder.Delete(recursive: true);
        }
    }

    // Each target has an entry of its own, so that none finds the front end's work already done.
    private static double Seconds(Type program, int entry, Action<Kernel> translate)
    {
        var watch = Stopwatch.StartNew();
        translate(Kernel.From(program.GetMethod($"Entry{entry}")!));
        return watch.Elapsed.TotalSeconds;
    }

    private static Type Build(string folder, int lines)
    {
        var source = new StringBuilder("""
            public static class Long
            {
                public static void Entry0(float[] a, float[] b, int[] links) => Run(a, b, links);
                public static void Entry1(float[] a, float[] b, int[] links) => Run(a, b, links);
                public static void Entry2(float[] a, float[] b, int[] links) => Run(a, b, links);
                static float Blend(float x, float y, float t) => x + (y - x) * t;
                static int Wrap(int i, int n) => i < 0 ? i + n : i >= n ? i - n : i;
                static void Run(float[] a, float[] b, int[] links)
                {
                    int i = Cilica.Grid.Index.X, j = i;
                    float x = 0, y = 1;

            """);
        // New text each time, which the disk cache cannot have.
        source.Append($"y += {Random.Shared.Next(1 << 24)};\n");
        for (int stage = 0; stage < lines / LinesPerStage; stage++)
            source.Append(Stage(stage));
        string stem = Path.Combine(folder, $"Long{lines}");
        File.WriteAllText($"{stem}.cs", source + "}}");
        Compiler.Compile($"{stem}.cs", $"{stem}.dll", optimize: true);
        return Assembly.LoadFrom($"{stem}.dll").GetType("Long")!;
    }

    private static string Stage(int n) => $$"""
        j = Wrap(j + {{n % 17}} - 8, a.Length);
        x += a[j] * {{n}}.5f;
        y = Blend(y, x, 0.{{n + 1}}f);
        if (x > y + {{n}})
        {
            j = links[j];
            x = x * 0.5f - y;
        }
        else
        {
            y += b[i + {{n % 5}}];
        }
        for (int k = 0; k < links[{{n % 7}}]; k++)
        {
            float weight = a[i + k] - x;
            if (weight < 0)
                continue;
            y += weight * weight;
        }
        b[i] = x + y;

        """;
}
