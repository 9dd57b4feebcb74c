using System.Diagnostics;
using System.Text.Json;
using System.Text.Json.Nodes;

namespace Cilica.Benchmarks;

/// <summary>The kernels of a Python module, which Contenders/worker.py runs in a process of its own.</summary>
internal sealed class PythonWorker : IEntrant, IDisposable
{
    private readonly DirectoryInfo folder;
    private readonly Process process;
    private readonly string[] kernels;

    /// <param name="name">The entrant's name.</param>
    /// <param name="module">The module's file, from the program's folder.</param>
    /// <param name="device">Where Cilica's kernels run, or null for Numba's.</param>
    public PythonWorker(string name, string module, Device? device)
    {
        Name = name;
        string[] scripts = [.. new[] { "Contenders/worker.py", module }.Select(Locate)];
        var start = new ProcessStartInfo("python3", scripts);
        start.RedirectStandardInput = start.RedirectStandardOutput = true;
        if (device is not null)
        {
            string index = device.Kind == DeviceKind.Cpu ? "" : $":{device.Index}";
            start.Environment["CILICA_DEVICE"] = device.Kind.ToString().ToLowerInvariant() + index;
        }
        process = Process.Start(start)!;
        kernels = ReadReply().Split(' ');
        folder = Directory.CreateTempSubdirectory();
    }

    public string Name { get; }

    public IEnumerable<Contender> Enter(Workload workload, Problem problem)
    {
        string kernel = JsonNamingPolicy.SnakeCaseLower.ConvertName(workload.Name);
        if (!kernels.Contains(kernel))
            return [];

        int[] grid = [problem.Grid.X, problem.Grid.Y], block = [problem.Block.X, problem.Block.Y];
        Ask("load", kernel, grid, block, problem.Arguments.Select(Describe));

        // Runs are counted, and then done in one request, so that the pipe is not what is timed.
        int pending = 0;
        var trial = new Trial(() => pending++, () => Fetch(problem.Output)) { Reset = () => Ask("reset") };
        return [new(Name, trial, () => Ask("run", Interlocked.Exchange(ref pending, 0)))];
    }

    public void Dispose()
    {
        process.Kill();
        process.Dispose();
        folder.Delete(recursive: true);
    }

    private static string Locate(string file) => Path.Combine(AppContext.BaseDirectory, file);

    // As NumPy's dtype() takes it.
    private static JsonNode TypeOf(Type type)
    {
        if (type.IsPrimitive)
            return type == typeof(byte) ? "uint8" : type.Name.ToLowerInvariant();
        return new JsonObject
        {
            ["names"] = new JsonArray([.. type.GetFields().Select(field => (JsonNode)field.Name)]),
            ["formats"] = new JsonArray([.. type.GetFields().Select(field => TypeOf(field.FieldType))]),
        };
    }

    private object Describe(object argument, int index)
    {
        if (argument is not Array array)
            return new { type = TypeOf(argument.GetType()), value = argument };
        string file = Path.Combine(folder.FullName, $"{index}");
        File.WriteAllBytes(file, Data.BytesOf(array));
        return new { type = TypeOf(Data.ElementOf(array)), file };
    }

    private Array Fetch(Array like)
    {
        string file = Path.Combine(folder.FullName, "result");
        Ask("save", file);
        Array result = Data.Like(like);
        using FileStream bytes = File.OpenRead(file);
        bytes.ReadExactly(Data.BytesOf(result));
        return result;
    }

    private void Ask(params object[] request)
    {
        process.StandardInput.WriteLine(JsonSerializer.Serialize(request));
        ReadReply();
    }

    private string ReadReply()
    {
        string reply = process.StandardOutput.ReadLine() ?? "!Python has ended";
        return reply.StartsWith('!') ? throw new InvalidOperationException(reply[1..]) : reply;
    }
}
