using System.Diagnostics;

namespace Cilica.Benchmarks;

/// <summary>Runs the benchmarks that the command line asks for.</summary>
internal static class Suite
{
    // A run on a GPU leaves out those that use no device, unless they are named.
    private static readonly (string Name, bool UsesDevice, Action<Device, IlgpuPeer?> Report)[] Others =
    [
        (Launches.Name, true, (device, ilgpu) => Overhead.Print(Launches.Run(device, ilgpu))),
        (Copies.Name, true, (device, ilgpu) => Overhead.Print(Copies.Run(device, ilgpu))),
        (Jobs.Name, true, (device, ilgpu) => Overhead.Print(Jobs.Run(device, ilgpu))),
        (Libraries.Name, true, (device, ilgpu) => Overhead.Print(new Libraries(device, ilgpu).Run())),
        (FirstResult.Name, true, (device, _) => FirstResult.Report(device)),
        (Startup.Name, false, (_, _) => Startup.Report()),
        (Translation.Name, false, (_, _) => Translation.Report()),
    ];

    private static string[] Names => [.. Catalogue.All.Select(each => each.Name), .. Others.Select(each => each.Name)];

    public static int Run(string[] arguments) =>
        Options.Run(arguments, Names, options =>
        {
            Failures.Try("the run", () => Run(options));
            foreach (string failure in Failures.All)
                Console.WriteLine(failure);
            return Failures.All.Count == 0 ? 0 : 1;
        });

    private static void Run(Options options)
    {
        var clock = Stopwatch.StartNew();
        Device device = Device.Get(options.Device);
        Console.WriteLine($"{device}, {Environment.ProcessorCount} host cores");
        using var field = new Field(device, options);
        List<string> skipped = [];
        void Start(string name, Action work)
        {
            if (clock.Elapsed.TotalSeconds > options.Limit)
                skipped.Add(name);
            else
                Failures.Try(name, work);
        }

        List<Row> rows = [];
        var race = new Race(device, field);
        Size[] sizes = options.SizesOn(device);
        foreach (Size size in sizes)
        {
            foreach (Workload workload in Catalogue.All.Where(each => options.Includes(each.Name, byDefault: true)))
            {
                Start($"{workload.Name}, {Tables.Lower(size)}", () => Array.ForEach(race.Run(workload, size), row =>
                {
                    rows.Add(row);
                    if (options.Peers)
                        Console.Error.WriteLine($"{clock.Elapsed:m\\:ss} {Tables.Line(row)}{Tables.PeerTimes(row)}");
                    else
                        Console.WriteLine($"{Tables.Line(row)} µs");
                }));
            }
        }

        Row[] main = [.. rows.Where(row => row.Way == field.Ours[0].Name)];
        if (options.Peers && rows.Count > 0)
        {
            Tables.PrintRows(rows);
            Tables.PrintMeans(main);
        }
        if (options.Chart is FileInfo chart)
            Failures.Try(
                "the chart", () => Chart.Save(chart.FullName, device, main.Where(row => row.Size == sizes[0])));

        IlgpuPeer? ilgpu = field.Peers.OfType<IlgpuPeer>().FirstOrDefault();
        foreach ((string name, bool usesDevice, Action<Device, IlgpuPeer?> report) in Others)
        {
            if (options.Includes(name, byDefault: !options.Quick && (usesDevice || !device.Properties.IsGpu)))
                Start(name, () => report(device, ilgpu));
        }
        field.Absent.ForEach(Console.WriteLine);
        if (skipped.Count > 0)
            Console.WriteLine($"Past the time limit, so not run: {string.Join("; ", skipped)}");
    }
}
