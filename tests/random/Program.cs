// Writes random C# methods, and compares what a device makes of them with the CLR, bit for bit.
using System.Globalization;
using System.Reflection;
using Cilica;
using Cilica.RandomPrograms;
using Cilica.Testing;

switch (args)
{
    case ["generate", string folder, string firstSeed, string methods]:
        Generate(folder, Number(firstSeed), Number(methods));
        return 0;
    case ["generate-lanes", string folder, string firstSeed, string kernels]:
        GenerateKernels(folder, Number(firstSeed), Number(kernels));
        return 0;
    case ["run", .. string[] paths] when paths.Length > 0:
        return Check(paths, Device.Default.ToString(), (program, count) =>
        {
            if (IsKernel(program))
            {
                var kernelJudge = new KernelJudge(Device.Default, program, SeedOf(program));
                return ([.. kernelJudge.Differences()], kernelJudge.FaultsCompared);
            }
            var judge = new Judge(Device.Default, program);
            return ([.. judge.Differences(count)], judge.FaultsCompared);
        });
    case ["ptx", .. string[] paths] when paths.Length > 0:
        return Check(paths, "PTX, translated only", (program, _) =>
            (program.GetMethod("Run") is MethodInfo run && !Kernel.From(run).GetPtx().Contains(".entry")
                ? ["no entry point"] : [], 0));
    default:
        Console.Error.WriteLine("""
            usage: RandomPrograms generate FOLDER FIRST_SEED METHODS   write and compile, in Debug and Release
                   RandomPrograms generate-lanes FOLDER FIRST_SEED KERNELS   the same for data-parallel kernels
                   RandomPrograms run FOLDER_OR_DLL...                 compare on CILICA_DEVICE; needs no SDK
                   RandomPrograms ptx FOLDER_OR_DLL...                 only translate to PTX
            """);
        return 2;
}

static string[] AssembliesAt(string path) =>
    Directory.Exists(path) ? [.. Directory.GetFiles(path, "*.dll").Order()] : [path];

static int Number(string text) => int.Parse(text, CultureInfo.InvariantCulture);

static bool IsKernel(Type program) => program.Name.StartsWith(KernelWriter.Prefix, StringComparison.Ordinal);

static int SeedOf(Type program) => Number(string.Concat(program.Name.Where(char.IsAsciiDigit)));

static void Build(string folder, string name, IEnumerable<string> parts)
{
    string stem = Path.Combine(Directory.CreateDirectory(folder).FullName, name);
    File.WriteAllLines($"{stem}.cs", parts);
    Compiler.Compile($"{stem}.cs", $"{stem}.Debug.dll", optimize: false);
    Compiler.Compile($"{stem}.cs", $"{stem}.Release.dll", optimize: true);
}

static void GenerateKernels(string folder, int firstSeed, int kernels)
{
    const int KernelsPerFile = 100;
    foreach (int[] seeds in Enumerable.Range(firstSeed, kernels).Chunk(KernelsPerFile))
        Build(folder, $"Lanes{seeds[0]:D6}", [KernelWriter.Prelude, .. seeds.Select(KernelWriter.Write)]);
}

static void Generate(string folder, int seed, int methods)
{
    const int MethodsPerFile = 300;
    for (int written = 0; written < methods;)
    {
        string name = $"Random{seed:D6}";
        List<string> parts = [ProgramWriter.Prelude];
        for (int end = Math.Min(methods, written + MethodsPerFile); written < end; seed++)
        {
            parts.Add(ProgramWriter.Write(seed));
            written += ProgramWriter.MethodCount(seed);
        }
        Build(folder, name, parts);
    }
}

static int Check(string[] paths, string target, Func<Type, int, (string[] Problems, int Faults)> check)
{
    int methods = 0, faults = 0, failures = 0;
    foreach (string path in paths.SelectMany(AssembliesAt))
    {
        foreach (Type program in Assembly.LoadFrom(path).GetExportedTypes().Where(type => !type.IsNested))
        {
            int count = IsKernel(program) ? 1 : ProgramWriter.MethodCount(SeedOf(program));
            (string[] Problems, int Faults) outcome;
            try
            {
                outcome = check(program, count);
            }
            catch (Exception error) when (error is CilicaException or ArgumentException)
            {
                outcome = ([error.Message], 0);
            }
            foreach (string problem in outcome.Problems)
                Console.WriteLine($"FAIL {Path.GetFileName(path)} {program.Name} {problem}");
            methods += count;
            faults += outcome.Faults;
            failures += outcome.Problems.Length;
        }
        Console.WriteLine(
            $"{target}, up to {Path.GetFileName(path)}: {methods} methods, {faults} faults, {failures} failed");
    }
    return failures == 0 && methods > 0 ? 0 : 1;
}
