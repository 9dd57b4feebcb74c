using System.CommandLine;

namespace Cilica.Benchmarks;

/// <summary>What the command line asks for.</summary>
internal sealed record Options(
    string[] Names, DeviceKind Device, Size[] Sizes, bool Peers, bool Interfaces, double? Limit, FileInfo? Chart)
{
    /// <summary>Parses the arguments, and runs <paramref name="main"/> unless they are wrong or ask for help.</summary>
    public static int Run(string[] arguments, string[] known, Func<Options, int> main)
    {
        var names = new Argument<string[]>("names") { Description = "The benchmarks to run. By default, all." };
        names.AcceptOnlyFromAmong([.. known.Select(name => name.ToLowerInvariant())]).HelpName = "name";
        names.Description += $" They are: {string.Join(", ", known).ToLowerInvariant()}.";
        var device = new Option<DeviceKind>("--device") { Description = "By default, the best one present." };
        var sizes = new Option<Size[]>("--size")
        {
            Description = "May be repeated. By default, all three; only the large on a GPU or with --quick.",
        };
        var quick = new Option<bool>("--quick") { Description = "Time only Cilica's C# kernels, with no peers." };
        var peers = new Option<bool>("--peers") { Description = "With --quick: add the peers." };
        var interfaces = new Option<bool>("--interfaces") { Description = "With --quick: add the other interfaces." };
        var limit = new Option<double?>("--limit") { Description = "Start no benchmark after so many seconds." };
        var chart = new Option<FileInfo>("--chart") { Description = "Draw the first size's ratios in this SVG file." };
        var command = new RootCommand("Times Cilica against its peers, and checks every result.")
        {
            names, device, sizes, quick, peers, interfaces, limit, chart,
        };
        command.SetAction(given =>
        {
            bool full = !given.GetValue(quick);
            return main(new Options(
                given.GetValue(names) ?? [], given.GetValue(device), given.GetValue(sizes) ?? [],
                full || given.GetValue(peers), full || given.GetValue(interfaces), given.GetValue(limit),
                given.GetValue(chart))
            { Quick = !full });
        });
        return command.Parse(arguments).Invoke();
    }

    public bool Quick { get; private init; }

    public bool Includes(string name, bool byDefault) =>
        Names.Length == 0 ? byDefault : Names.Contains(name, StringComparer.OrdinalIgnoreCase);

    public Size[] SizesOn(Device device) =>
        Sizes.Length > 0 ? Sizes : Quick || device.Properties.IsGpu ? [Size.Large] : Enum.GetValues<Size>();
}
