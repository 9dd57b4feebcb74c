// Times the workloads named on the command line, or all of them, on every device present and against its peers.
// CILICA_DEVICE narrows the run to one device.
using Cilica;
using Cilica.Benchmarks;

Type[] workloads = [.. typeof(Workload).Assembly.GetTypes().Where(type => type.IsSubclassOf(typeof(Workload)))];
string[] names =
    [.. workloads.Select(type => type.Name), Launches.Name, Copies.Name, Startup.Name, Translation.Name];
if (args.Except(names, StringComparer.OrdinalIgnoreCase).FirstOrDefault() is string unknown)
{
    Console.Error.WriteLine($"There is no benchmark named {unknown}. Choose from: {string.Join(", ", names)}.");
    return 2;
}

Console.Error.WriteLine(Device.Report());
if (Device.All.Count == 0)
    return 2;

List<Row> rows = [];
foreach (IGrouping<bool, Device> group in Device.All.GroupBy(device => device.Properties.IsGpu))
{
    bool onGpu = group.Key;
    IlgpuPeer[] ilgpu = onGpu && group.Any(IsNvidia) ? IlgpuPeer.CreateAll() : [];
    foreach (Type type in workloads.Where(type => IsChosen(type.Name)))
    {
        Console.Error.WriteLine($"Timing {type.Name} at its {(onGpu ? "GPU" : "CPU")} size");
        rows.AddRange(Race.Run((Workload)Activator.CreateInstance(type, args: [onGpu])!, [.. group], ilgpu));
    }
    if (IsChosen(Launches.Name))
        rows.AddRange(Launches.Run(group.First(), ilgpu.FirstOrDefault()));
    if (IsChosen(Copies.Name))
        rows.AddRange(Copies.Run(group.First(), ilgpu.FirstOrDefault()));
    Array.ForEach(ilgpu, peer => peer.Dispose());
}

if (rows.Count > 0)
{
    Console.WriteLine("Medians in microseconds, results checked, worst first. A ratio above 1 means Cilica is faster.");
    Console.WriteLine($"{"ratio",7}  {"workload",-22} {"Cilica",11} {"peer",11}  {"",-12}  device");
    foreach (Row row in rows.OrderBy(row => row.Ratio))
    {
        Console.WriteLine(
            $"{row.Ratio,7:F2}  {row.Workload,-22} {row.Seconds * 1e6,11:F2} {row.PeerSeconds * 1e6,11:F2}  "
            + $"{row.Peer,-12}  {row.Device}");
    }
}
if (IsChosen(Startup.Name))
    Console.WriteLine($"CIL to PTX, library start included: {Startup.MedianMilliseconds():F1} ms");
if (IsChosen(Translation.Name))
    Translation.Report();
return 0;

bool IsChosen(string name) => args.Length == 0 || args.Contains(name, StringComparer.OrdinalIgnoreCase);

static bool IsNvidia(Device device) =>
    device.Kind == DeviceKind.Cuda || device.Properties.Platform.Contains("NVIDIA", StringComparison.Ordinal);
