namespace Cudafy;

public partial class GThread
{
    /// <summary>Refused: there is no CUDA C to paste text into. Write the same in the kernel's own language.</summary>
    public static void InsertCode(string text) => InsertCode(text, true);

    /// <inheritdoc cref="InsertCode(string)"/>
    public static void InsertCode(string text, params object[] args) => InsertCode(text, true);

    /// <inheritdoc cref="InsertCode(string)"/>
    public static void InsertCode(string text, bool throwIfNotSupported, params object[] args) =>
        InsertCode(text, throwIfNotSupported);

    /// <inheritdoc cref="InsertCode(string)"/>
    public static void InsertCode(string text, bool throwIfNotSupported)
    {
        if (throwIfNotSupported)
            throw new CudafyLanguageException(RefusedFeatures.InsertCode);
    }
}
