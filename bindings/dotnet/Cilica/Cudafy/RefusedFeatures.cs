namespace Cudafy;

/// <summary>The parts of CUDAfy that compile but do not run, each with its way out.</summary>
internal static class RefusedFeatures
{
    public const string InsertCode =
        "GThread.InsertCode is not supported, because kernels do not pass through CUDA C. Write the same in the "
        + "kernel's own language.";

    public const string DynamicParallelism =
        "Dynamic parallelism is not supported. Launch the inner kernel from the host, or call it as a helper.";

    public const string Dummies =
        "[CudafyDummy] methods are not supported, because .cu files are not compiled. Give the method a body that "
        + "does the work, and mark it [Cudafy].";

    public const string Classes =
        "Objects of classes cannot go to a device, even with AllowClasses. Use a struct, which may hold device arrays.";

    public const string Sobol = "Sobol generators are not supported yet. Use XORWOW, or Cilica.Philox.";

    public const string Sparse = "Cudafy.Maths.SPARSE and Cudafy.Maths.LA are not supported yet. Write the product "
        + "as a kernel with a thread for each row, and use GPGPUBLAS for the vectors.";

    private const string ParameterTypeCode = "CIL007";

    /// <summary>The way out, if a refusal by the translator names one of these features.</summary>
    public static string? AdviceFor(string refusal)
    {
        if (refusal.Contains("GThread." + nameof(GThread.InsertCode)))
            return InsertCode;
        if (refusal.Contains(nameof(Cudafy.DynamicParallelism.DynamicParallelismFunctions)))
            return DynamicParallelism;
        if (refusal.Contains("RandStateSobol") || refusal.Contains("RandStateScrambledSobol"))
            return Sobol;
        if (Translator.CudafyTranslator.AllowClasses && refusal.Contains(ParameterTypeCode))
            return Classes;
        return refusal.Contains("[CudafyDummy]") ? Dummies : null;
    }
}
