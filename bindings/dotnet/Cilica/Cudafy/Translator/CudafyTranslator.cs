using System.Runtime.CompilerServices;
using System.Security;

namespace Cudafy.Translator;

/// <summary>Translates the methods marked with <see cref="CudafyAttribute"/>. It needs no compiler or driver.</summary>
/// <remarks>Platforms, architectures and toolkit versions are hints: every module runs on every device.</remarks>
public static partial class CudafyTranslator
{
    /// <inheritdoc cref="CudafyModes.Language"/>
    public static eLanguage Language
    {
        get => CudafyModes.Language;
        set => CudafyModes.Language = value;
    }

    /// <summary>Translates the type that holds the calling method, and keeps its module file current.</summary>
    /// <exception cref="CudafyLanguageException">A kernel cannot run on a device, or there is none.</exception>
    [MethodImpl(MethodImplOptions.NoInlining)]
    [DynamicSecurityMethod]
    public static CudafyModule Cudafy() => Cudafy(eArchitecture.Unknown, Caller.FindType()).KeepFileCurrent();

    /// <inheritdoc cref="Cudafy()"/>
    [MethodImpl(MethodImplOptions.NoInlining)]
    [DynamicSecurityMethod]
    public static CudafyModule Cudafy(eArchitecture arch) =>
        Cudafy(arch, Caller.FindType()).KeepFileCurrent();

    /// <inheritdoc cref="Cudafy()"/>
    [MethodImpl(MethodImplOptions.NoInlining)]
    [DynamicSecurityMethod]
    public static CudafyModule Cudafy(ePlatform platform) =>
        Cudafy(eArchitecture.Unknown, Caller.FindType()).KeepFileCurrent();

    /// <inheritdoc cref="Cudafy()"/>
    [MethodImpl(MethodImplOptions.NoInlining)]
    [DynamicSecurityMethod]
    public static CudafyModule Cudafy(ePlatform platform, eArchitecture arch) =>
        Cudafy(arch, Caller.FindType()).KeepFileCurrent();

    /// <summary>Translates the type of an object.</summary>
    public static CudafyModule Cudafy(object o) =>
        Cudafy(eArchitecture.Unknown, o as Type ?? Errors.NotNull(o, "object to translate").GetType());

    /// <summary>Translates the types listed.</summary>
    /// <exception cref="CudafyLanguageException">A kernel cannot run on a device, or there is none.</exception>
    public static CudafyModule Cudafy(params Type?[] types) => Cudafy(eArchitecture.Unknown, types);

    /// <inheritdoc cref="Cudafy(Type[])"/>
    public static CudafyModule Cudafy(ePlatform platform, eArchitecture arch, params Type?[] types) =>
        Cudafy(arch, types);

    /// <inheritdoc cref="Cudafy(Type[])"/>
    public static CudafyModule Cudafy(
        ePlatform platform, eArchitecture arch, Version? cudaVersion, bool compile, params Type?[] types) =>
        Cudafy(arch, types);

    /// <inheritdoc cref="Cudafy(Type[])"/>
    public static CudafyModule Cudafy(eArchitecture arch, params Type?[] types)
    {
        if (arch != eArchitecture.Unknown)
            Language = CompilerHelper.GetLanguage(arch);
        return MarkedMembers.Translate([.. Errors.NotNull(types, "list of types").OfType<Type>().Distinct()]);
    }
}
