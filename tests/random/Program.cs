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
    case ["run", .. string[] paths] when paths.Length > 0:
        return Check(paths, Device.Default.ToString(), (program, count) =>
        {
            var judge = new Judge(Device.Default, program);
            return ([.. judge.Differences(count)], judge.FaultsCompared);
        });
    case ["ptx", .. string[] paths] when paths.Length > 0:
        return Check(paths, "PTX, translated only", (program, _) =>
            (Kernel.From(program.GetMethod("Run")!).GetPtx().Contains(".entry") ? [] : ["no entry point"], 0));
    default:
        Console.Error.WriteLine("""
            usage: RandomPrograms generate FOLDER FIRST_SEED METHODS   write and compile, in Debug and Release
                   RandomPrograms run FOLDER_OR_DLL...                 compare on CILICA_DEVICE; needs no SDK
                   RandomPrograms ptx FOLDER_OR_DLL...                 only translate to PTX
            """);
        return 2;
}

static string[] AssembliesAt(string path) =>
    Directory.Exists(path) ? [.. Directory.GetFiles(path, "*.dll").Order()] : [path];

static int Number(string text) => int.Parse(text, CultureInfo.InvariantCulture);

static void Generate(string folder, int seed, int methods)
{
    const int MethodsPerFile = 300;
    Directory.CreateDirectory(folder);
    for (int written = 0; written < methods;)
    {
        string stem = Path.GetFullPath(Path.Combine(folder, $"Random{seed:D6}"));
        List<string> parts = [ProgramWriter.Prelude];
        for (int end = Math.Min(methods, written + MethodsPerFile); written < end; seed++)
        {
            parts.Add(ProgramWriter.Write(seed));
            written += ProgramWriter.MethodCount(seed);
        }
        File.WriteAllLines($"{stem}.cs", parts);
        Compiler.Compile($"{stem}.cs", $"{stem}.Debug.dll", optimize: false);
        Compiler.Compile($"{stem}.cs", $"{stem}.Release.dll", optimize: true);
    }
}

static int Check(string[] paths, string target, Func<Type, int, (string[] Problems, int Faults)> check)
{
    int methods = 0, faults = 0, failures = 0;
    foreach (string path in paths.SelectMany(AssembliesAt))
    {
        foreach (Type program in Assembly.LoadFrom(path).GetExportedTypes().Where(type => !type.IsNested))
        {
            int count = ProgramWriter.MethodCount(Number(program.Name["Seed".Length..]));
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
