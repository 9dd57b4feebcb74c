using System.Diagnostics;
using System.Globalization;

namespace Cilica.Benchmarks;

/// <summary>Times "CIL to PTX, library start included" in fresh processes of startup/cil_to_ptx.c.</summary>
internal static class Startup
{
    public const string Name = "startup";

    public static void Report()
    {
        double milliseconds = Timing.Median([.. Enumerable.Range(0, 11).Select(_ => RunOnce())]);
        Console.WriteLine($"\nCIL to PTX, library start included: {milliseconds:F1} ms");
    }

    private static double RunOnce()
    {
        string folder = AppContext.BaseDirectory;
        DirectoryInfo emptyCache = Directory.CreateTempSubdirectory();
        try
        {
            var start = new ProcessStartInfo(
                Path.Combine(folder, "cil_to_ptx"),
                [Path.Combine(folder, "libcilica.so"), typeof(Saxpy).Assembly.Location, "Launches.Typed"])
            {
                RedirectStandardOutput = true,
                Environment = { ["CILICA_CACHE_DIR"] = emptyCache.FullName },
            };
            using Process process = Process.Start(start)!;
            string output = process.StandardOutput.ReadToEnd();
            process.WaitForExit();
            return process.ExitCode == 0
                ? double.Parse(output, CultureInfo.InvariantCulture)
                : throw new InvalidOperationException($"cil_to_ptx ended with status {process.ExitCode}.");
        }
        finally
        {
            emptyCache.Delete(recursive: true);
        }
    }
}
