namespace Cudafy.DynamicParallelism;

/// <summary>Refused: a kernel cannot launch another. Launch both from the host, or call a helper.</summary>
public static class DynamicParallelismFunctions
{
    /// <inheritdoc cref="DynamicParallelismFunctions"/>
    public static int Launch(
        this GThread thread, dim3 gridSize, dim3 blockSize, string functionName, params object[] args) => Refuse();

    /// <inheritdoc cref="DynamicParallelismFunctions"/>
    public static int SynchronizeDevice(this GThread thread) => Refuse();

    /// <inheritdoc cref="DynamicParallelismFunctions"/>
    public static int GetLastError(this GThread thread) => Refuse();

    /// <inheritdoc cref="DynamicParallelismFunctions"/>
    public static int GetDeviceCount(this GThread thread, ref int count) => Refuse();

    /// <inheritdoc cref="DynamicParallelismFunctions"/>
    public static int GetDeviceID(this GThread thread, ref int id) => Refuse();

    private static int Refuse() => throw new CudafyLanguageException(RefusedFeatures.DynamicParallelism);
}
