using System.Xml.Linq;

namespace Cilica.Benchmarks;

/// <summary>Draws each workload's ratio to its best peer as a bar, on a logarithmic scale, in SVG.</summary>
internal static class Chart
{
    private const int Width = 760, Left = 130, Right = 60, Top = 76, Bottom = 30, RowHeight = 20;

    private static readonly XNamespace Svg = "http://www.w3.org/2000/svg";
    private static readonly string[] Colours = ["#0072b2", "#009e73", "#e69f00", "#cc79a7"];

    public static void Save(string path, Device device, IEnumerable<Row> timed)
    {
        Row[] rows = [.. timed.Where(row => row.Ratio is not null).OrderByDescending(row => row.Ratio)];
        if (rows.Length == 0)
            throw new InvalidOperationException("no workload ran beside a peer");
        int low = Math.Min(0, (int)Math.Floor(Math.Log2(rows[^1].Ratio!.Value)));
        int high = Math.Max(1, (int)Math.Ceiling(Math.Log2(rows[0].Ratio!.Value)));
        int end = Top + rows.Length * RowHeight;
        double X(double ratio) =>
            Math.Round(Left + (Math.Log2(ratio) - low) / (high - low) * (Width - Left - Right), 1);

        var chart = new XElement(
            Svg + "svg",
            new XAttribute("viewBox", $"0 0 {Width} {end + Bottom}"), new XAttribute("width", Width),
            new XAttribute("font-family", "sans-serif"), new XAttribute("font-size", 12),
            Box(0, 0, Width, end + Bottom, "#ffffff"),
            Text(10, 22, $"Cilica's speed against the best of {string.Join(", ", Tables.PeersOf(rows))}"),
            Text(10, 40, device.Name));
        foreach (Bound bound in Enum.GetValues<Bound>())
        {
            int x = Left + 100 * (int)bound;
            chart.Add(Box(x, 53, 11, 11, Colours[(int)bound]), Text(x + 16, 63, Tables.Lower(bound)));
        }
        for (int power = low; power <= high; power++)
        {
            double ratio = Math.Pow(2, power);
            chart.Add(Box(X(ratio), Top, 1, end - Top, power == 0 ? "#222222" : "#dddddd"));
            chart.Add(Text(X(ratio), end + 16, $"{ratio:G3}×", "middle"));
        }
        foreach ((int index, Row row) in rows.Index())
        {
            double ratio = row.Ratio!.Value, from = X(Math.Min(ratio, 1)), to = X(Math.Max(ratio, 1));
            int y = Top + index * RowHeight;
            chart.Add(
                Text(Left - 8, y + 14, row.Workload.Name, "end"),
                Box(from, y + 3, Math.Round(to - from, 1), RowHeight - 6, Colours[(int)row.Workload.Bound]),
                Text(to + 6, y + 14, ratio < 10 ? $"{ratio:F2}×" : $"{ratio:F0}×"));
        }
        chart.Save(path);
    }

    private static XElement Box(double x, double y, double width, double height, string colour) => new(
        Svg + "rect", new XAttribute("x", x), new XAttribute("y", y), new XAttribute("width", width),
        new XAttribute("height", height), new XAttribute("fill", colour));

    private static XElement Text(double x, double y, string text, string anchor = "start") =>
        new(Svg + "text", new XAttribute("x", x), new XAttribute("y", y), new XAttribute("text-anchor", anchor), text);
}
