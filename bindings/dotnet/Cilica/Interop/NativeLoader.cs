using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Cilica.Interop;

/// <summary>Loads the native library, or says why it could not.</summary>
/// <remarks>
/// Mono knows nothing of NuGet's folders, and no runtime says what was wrong with a file. So we load the library by its
/// path. The imports then find it by its soname, on every runtime.
/// </remarks>
internal static unsafe class NativeLoader
{
    private const string FileName = "libcilica.so", Override = "CILICA_LIBRARY";

    private static readonly Version Version = typeof(NativeLoader).Assembly.GetName().Version!;
    private static readonly string Soname = $"{FileName}.{Version.Major}";
    private static readonly Lazy<Func<Exception>?> Failure = new(Load);

    /// <summary>Must come before the method that calls an import is compiled: Mono binds imports then, and only once.</summary>
    public static void Require()
    {
        if (Failure.Value is { } failure)
            throw failure();
    }

    /// <summary>Null on a system that we support.</summary>
    private static string? Unsupported(PlatformID platform, bool hasAppleFolders) =>
        (platform == PlatformID.Win32NT ? "Windows" : hasAppleFolders ? "macOS" : null) is { } system
            ? $"Cilica does not support {system} yet. It runs on Linux for x86-64, 64-bit ARM and 32-bit ARM."
            : null;

    private static Func<Exception>? Load()
    {
        // Mono and .NET both call macOS "Unix".
        if (Unsupported(Environment.OSVersion.Platform, Directory.Exists("/System/Library/CoreServices")) is { } reason)
            return () => new PlatformNotSupportedException(reason);

        Processor processor = ElfFile.Read("/proc/self/exe").Processor;
        var tried = new List<string>();
        foreach (string path in Candidates(processor).Distinct())
        {
            if ((Inspect(path, processor) ?? Open(path)) is not { } problem)
                return CheckVersion(path);
            tried.Add($"  {path}: {problem}");
        }
        string message = $"Cilica could not load its native library for {RuntimeOf(processor)}. It tried:\n{string.Join("\n", tried)}\n"
            + $"Copy the program's whole output folder, with runtimes/ in it, or set {Override} to the library's path.";
        return () => new DllNotFoundException(message);
    }

    private static string RuntimeOf(Processor processor) => $"linux-{processor}".ToLowerInvariant();

    private static IEnumerable<string> Candidates(Processor processor)
    {
        if (Environment.GetEnvironmentVariable(Override) is { Length: > 0 } chosen)
            return [Path.GetFullPath(chosen)];

        // A single-file program's assemblies have no location. ASP.NET runs copies, and names the originals' folder.
        AppDomain domain = AppDomain.CurrentDomain;
        string own = typeof(NativeLoader).Assembly.Location is { Length: > 0 } file ? Path.GetDirectoryName(file)! : "";
        List<string> roots = [own, "", .. (domain.RelativeSearchPath ?? "").Split(';')];
        // A script runs the assembly where NuGet unpacked it, in lib/<framework>/.
        if (own.Length != 0 && Path.GetFileName(Path.GetDirectoryName(own)) == "lib")
            roots.Add(own + "/../..");
        // These include the folder to which a single-file program unpacks.
        string hostFolders = domain.GetData("NATIVE_DLL_SEARCH_DIRECTORIES") as string ?? "";

        return roots.Select(root => Path.Combine(domain.BaseDirectory, root))
            .SelectMany(root => new[] { Path.Combine(root, "runtimes", RuntimeOf(processor), "native"), root })
            .Concat(hostFolders.Split(':').Where(folder => folder.Length != 0))
            .Select(folder => Path.GetFullPath(Path.Combine(folder, FileName)))
            .Concat([Soname]);
    }

    /// <summary>Finds what dlopen would not explain: it calls a foreign file missing, and crashes on a cut one.</summary>
    private static string? Inspect(string path, Processor processor)
    {
        if (path == Soname)
            return null;
        if (!File.Exists(path))
            return "there is no such file";
        try
        {
            ElfFile file = ElfFile.Read(path);
            return file.Processor != processor ? $"it is built for {RuntimeOf(file.Processor)}"
                : file.IsCutShort ? "it is cut short, as by a copy that did not finish" : null;
        }
        catch (Exception error) when (error is IOException or InvalidDataException or UnauthorizedAccessException)
        {
            return error.Message;
        }
    }

    private static string? Open(string path)
    {
        const int BindNow = 2;
        // Binding dlerror would itself clear the error, so it is bound first.
        dlerror();
        fixed (byte* text = Utf8.Encode(path))
        {
            if (dlopen(text, BindNow) != IntPtr.Zero)
                return null;
        }
        string problem = Utf8.Decode(dlerror()).Replace(path + ": ", "");
        return path == Soname ? $"among the system's libraries, {problem}" : problem;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static Func<Exception>? CheckVersion(string path)
    {
        string found, needed = Version.ToString(3);
        try
        {
            found = $"version {Utf8.Decode(Imports.cilica_version())}";
        }
        catch (TypeLoadException)
        {
            found = "some other library";
        }
        return found == $"version {needed}" ? null
            : () => new DllNotFoundException($"Cilica.dll needs version {needed} of its native library, but {path} is {found}.");
    }

    [DllImport("libdl.so.2")]
    private static extern IntPtr dlopen(byte* path, int flags);

    [DllImport("libdl.so.2")]
    private static extern byte* dlerror();
}
