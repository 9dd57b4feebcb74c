using System.Diagnostics;
using System.Runtime.InteropServices;

namespace Cilica.Benchmarks;

/// <summary>Peers/libraries.cu, built with the toolkit's nvcc.</summary>
internal sealed unsafe class NvidiaLibraries
{
    private readonly nint library;

    public NvidiaLibraries()
    {
        string source = Path.Combine(AppContext.BaseDirectory, "Peers", "libraries.cu");
        string built = Path.ChangeExtension(source, ".so");
        if (File.GetLastWriteTime(built) < File.GetLastWriteTime(source))
        {
            using var nvcc = Process.Start(
                Path.Combine(Toolkit.Folder, "bin", "nvcc"),
                ["-O3", "-arch=native", "-shared", "-Xcompiler=-fPIC", "-lcublas", "-o", built, source]);
            nvcc.WaitForExit();
        }
        library = NativeLibrary.Load(built);
    }

    public Contender Enter(string name, string function, int[] values, int size, int results)
    {
        Transfer("load", values);
        int[] Result() => Transfer("fetch", new int[results]);
        return new(name, new(Bind(function, size), Result), Bind("finish", 0));
    }

    private static void Check(int status, string function)
    {
        if (status != 0)
            throw new InvalidOperationException($"NVIDIA's {function} failed with status {status}.");
    }

    private Action Bind(string function, int size)
    {
        var call = (delegate* unmanaged<int, int>)NativeLibrary.GetExport(library, function);
        return () => Check(call(size), function);
    }

    private int[] Transfer(string function, int[] values)
    {
        var call = (delegate* unmanaged<int*, int, int>)NativeLibrary.GetExport(library, function);
        fixed (int* data = values)
            Check(call(data, values.Length), function);
        return values;
    }
}
