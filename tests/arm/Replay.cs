// Runs the kernel cases that tests/cases/Harness.cs recorded, and compares them with .NET 11's answers.
// Usage: FOLDER [PATTERN]
using System.Text.RegularExpressions;
using Cudafy;
using Cudafy.Host;

const int BlockSize = 64;

long[] ints = Read<long>(Path.Combine(args[0], "ints"));
double[] reals = Read<double>(Path.Combine(args[0], "reals"));
var wanted = new Regex(args.Length > 1 ? args[1] : "");
GPGPU gpu = CudafyHost.GetDevice(CudafyModes.Target, CudafyModes.DeviceId);

int passed = 0, failed = 0;
IEnumerable<string> files = Directory.GetFiles(args[0], "*.cdfy").OrderBy(name => name, StringComparer.Ordinal);
foreach (string file in files.Where(name => wanted.IsMatch(Path.GetFileName(name))))
{
    string? problem;
    try
    {
        problem = Judge(file);
    }
    catch (CudafyException error)
    {
        problem = error.Message;
    }
    if (problem == null)
    {
        passed++;
        continue;
    }
    Console.WriteLine($"FAIL {Path.GetFileNameWithoutExtension(file)}: {problem}");
    failed++;
}
Console.WriteLine($"{passed} passed, {failed} failed");
return failed == 0 && passed > 0 ? 0 : 1;

string? Judge(string file)
{
    long[] expected = Read<long>(Path.ChangeExtension(file, "answers"));
    long[] actual = [.. expected.Select(answer => ~answer)];
    gpu.FreeAll();
    gpu.LoadModule(CudafyModule.Deserialize(file));
    long[] result = gpu.CopyToDevice(actual);
    int blocks = (actual.Length + BlockSize - 1) / BlockSize;
    gpu.Launch(blocks, BlockSize, "Run", gpu.CopyToDevice(ints), gpu.CopyToDevice(reals), result);
    gpu.CopyFromDevice(result, actual);
    return Enumerable.Range(0, actual.Length).Where(i => actual[i] != expected[i])
        .Select(i => $"input {i}: expected 0x{expected[i]:X16}, got 0x{actual[i]:X16}").FirstOrDefault();
}

static T[] Read<T>(string path)
{
    byte[] bytes = File.ReadAllBytes(path);
    var values = new T[bytes.Length / 8];
    Buffer.BlockCopy(bytes, 0, values, 0, bytes.Length);
    return values;
}
