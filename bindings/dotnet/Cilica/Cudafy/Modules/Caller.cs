using System.Diagnostics;
using System.Runtime.CompilerServices;

namespace Cudafy;

/// <summary>Who called a member that takes its type or assembly from the stack.</summary>
internal static class Caller
{
    /// <summary>The member that asks must be marked NoInlining and DynamicSecurityMethod.</summary>
    [MethodImpl(MethodImplOptions.NoInlining)]
    public static Type FindType()
    {
        Type type = new StackFrame(2).GetMethod()?.DeclaringType
            ?? throw new CudafyLanguageException("The calling type is unknown. Pass the types, or the file's name.");

        // A lambda, an iterator or an async method is compiled into a type nested in the one that its author wrote.
        while (type.DeclaringType != null && type.IsDefined(typeof(CompilerGeneratedAttribute), inherit: false))
            type = type.DeclaringType;
        return type;
    }
}
