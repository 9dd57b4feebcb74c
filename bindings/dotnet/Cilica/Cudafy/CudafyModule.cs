using System.Reflection;
using Cilica;

namespace Cudafy;

/// <summary>The translated kernels of some types. One module loads on every kind of device.</summary>
public class CudafyModule
{
    private readonly eLanguage language = CudafyModes.Language;

    internal CudafyModule(string name, Dictionary<string, Kernel> kernels, FieldInfo[] constants)
    {
        Name = name;
        Kernels = kernels;
        ConstantFields = constants;
    }

    /// <summary>At first, the short name of the last type translated.</summary>
    public string Name { get; set; }

    /// <summary>Anything that the program wants to keep with the module.</summary>
    public object? Tag { get; set; }

    /// <summary>The generated code of each kernel in turn, for reading: PTX, or OpenCL C.</summary>
    public string SourceCode => Errors.Guard(() => string.Join(
        "\n",
        Kernels.Values.Select(kernel => language == eLanguage.Cuda ? kernel.GetPtx() : kernel.GetOpenCLSource())));

    internal Dictionary<string, Kernel> Kernels { get; }

    /// <summary>Why each kernel that uses a refused feature was left out. Launching one gives this message.</summary>
    internal Dictionary<string, string> RefusedKernels { get; set; } = [];

    internal FieldInfo[] ConstantFields { get; }

    /// <summary>The names of the kernels and the constant arrays.</summary>
    public IEnumerable<string> GetMemberNames() => Kernels.Keys.Concat(ConstantFields.Select(field => field.Name));
}
