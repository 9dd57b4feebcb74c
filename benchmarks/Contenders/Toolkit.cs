namespace Cilica.Benchmarks;

/// <summary>The CUDA toolkit, which only peers need.</summary>
internal static class Toolkit
{
    public static string Folder =>
        (Environment.GetEnvironmentVariable("PATH") ?? "").Split(Path.PathSeparator).Append("/usr/local/cuda/bin")
            .Select(folder => new FileInfo(Path.Combine(folder, "nvcc")))
            .Where(nvcc => nvcc.Exists)
            .Select(nvcc => ((FileInfo?)nvcc.ResolveLinkTarget(returnFinalTarget: true) ?? nvcc).Directory!.Parent!)
            .FirstOrDefault()?.FullName
        ?? throw new FileNotFoundException("there is no nvcc on the PATH or in /usr/local/cuda");
}
