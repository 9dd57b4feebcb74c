using System.Reflection;
using System.Runtime.CompilerServices;

namespace Cilica;

public sealed partial class Kernel
{
    private static readonly ConditionalWeakTable<MethodInfo, Kernel> Untranslated = new();

    private Kernel(MethodInfo method)
    {
        LoadedMethod = method;
        Parameters = ParametersOf(method);
    }

    /// <summary>A kernel that is not translated until its code is asked for, which the Emulator never does.</summary>
    internal static Kernel ForEmulator(Delegate method) => ForEmulator(MethodOf(method, nameof(method)));

    /// <inheritdoc cref="ForEmulator(Delegate)"/>
    internal static Kernel ForEmulator(MethodInfo method) => Untranslated.GetValue(method, static method =>
    {
        bool canBeCalled = method.IsStatic && method.ReturnType == typeof(void) && !method.ContainsGenericParameters
            && !method.GetParameters().Any(each => each.ParameterType.IsByRef || each.ParameterType.IsPointer);
        // The translator says what is wrong with the others.
        return canBeCalled ? new Kernel(method) : From(method);
    });

    // Compared by name, as the translator does, so that this layer knows nothing of the one above it.
    internal static bool IsGivenByCaller(ParameterInfo parameter) =>
        parameter.ParameterType.FullName != "Cudafy.GThread";
}
