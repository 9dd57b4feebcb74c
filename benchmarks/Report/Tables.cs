namespace Cilica.Benchmarks;

/// <summary>Prints the workloads' results.</summary>
internal static class Tables
{
    public static string Line(Row row) =>
        $"{row.Workload.Name,-14} {Lower(row.Size),-6} {row.Way,-7} {row.Seconds * 1e6,12:F2}";

    public static string PeerTimes(Row row) => string.Concat(row.Peers.Select(p => $"  {p.Key} {p.Value * 1e6:F2}"));

    public static void PrintRows(IReadOnlyList<Row> rows)
    {
        string[] peers = PeersOf(rows);
        Console.WriteLine("Medians in microseconds, results checked, worst first. The ratio is against the best peer,");
        Console.WriteLine("and above 1 Cilica is faster. The last column is its share of a copy's bandwidth.");
        Console.WriteLine($"{"ratio",7} {"workload",-14} {"size",-6} {"via",-7} {"Cilica",12}{Cells(peers)} of copy");
        foreach (Row row in rows.OrderBy(row => row.Ratio))
        {
            string times = Cells(peers.Select(peer => $"{row.TimeOf(peer) * 1e6:F2}"));
            Console.WriteLine($"{row.Ratio,7:F2} {Line(row)}{times} {row.ShareOfCopy,7:P0}".TrimEnd());
        }
    }

    /// <summary>Each workload counts once in each mean: give the rows of one interface.</summary>
    public static void PrintMeans(IReadOnlyList<Row> rows)
    {
        string[] peers = PeersOf(rows);
        Console.WriteLine($"\n{"Geometric means",-24} kernels{Cells(["best peer", .. peers])} of copy");
        foreach (IGrouping<Size, Row> size in rows.GroupBy(row => row.Size))
        {
            foreach (IGrouping<Bound, Row> bound in size.GroupBy(row => row.Workload.Bound).OrderBy(group => group.Key))
                Print($"{Lower(size.Key)}, {Lower(bound.Key)}", [.. bound]);
            Print($"{Lower(size.Key)}, all but atomics", [.. size.Where(row => row.Workload.Bound != Bound.Atomics)]);
        }

        void Print(string label, Row[] group)
        {
            double? Against(string peer) => Mean(group.Select(row => row.TimeOf(peer) / row.Seconds));
            double?[] means = [Mean(group.Select(row => row.Ratio)), .. peers.Select(Against)];
            double? share = Mean(group.Select(row => row.ShareOfCopy));
            string cells = Cells(means.Select(mean => $"{mean:F2}"));
            Console.WriteLine($"{label,-24} {group.Length,7}{cells} {share,7:P0}".TrimEnd());
        }
    }

    public static string Lower(Enum value) => value.ToString().ToLowerInvariant();

    public static string[] PeersOf(IEnumerable<Row> rows) => [.. rows.SelectMany(row => row.Peers.Keys).Distinct()];

    private static double? Mean(IEnumerable<double?> values) =>
        values.Average(value => value is double known ? Math.Log(known) : null) is double mean ? Math.Exp(mean) : null;

    private static string Cells(IEnumerable<string> texts) => string.Concat(texts.Select(text => $" {text,12}"));
}
