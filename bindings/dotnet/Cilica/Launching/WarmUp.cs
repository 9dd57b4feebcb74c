using System.Reflection;
using System.Runtime.CompilerServices;

namespace Cilica;

/// <summary>Has .NET compile the code of a first launch on another thread, while a driver starts on this one.</summary>
internal static class WarmUp
{
    private static readonly Type[] OnTheWay =
    [
        typeof(KernelAssembly), typeof(AssemblyFinder), typeof(Kernel), typeof(FieldPath), typeof(ObjectTypes),
        typeof(PendingLaunch), typeof(DeviceMemory), typeof(NativeStream),
    ];

    private static int hasStarted;

    public static void Start()
    {
        // Mono can crash if it shuts down while another thread compiles.
        if (LoadedMetadata.Runtime == cilica_runtime.CILICA_RUNTIME_DOTNET && Environment.ProcessorCount > 1
            && Interlocked.Exchange(ref hasStarted, 1) == 0)
        {
            ThreadPool.UnsafeQueueUserWorkItem(static _ => Run(), null);
        }
    }

    private static void Run()
    {
        FieldPath.WarmUp();
        const BindingFlags Declared = BindingFlags.Static | BindingFlags.Instance | BindingFlags.Public
            | BindingFlags.NonPublic | BindingFlags.DeclaredOnly;
        foreach (MethodInfo method in OnTheWay.SelectMany(type => type.GetMethods(Declared)))
        {
            if (!method.ContainsGenericParameters)
                RuntimeHelpers.PrepareMethod(method.MethodHandle);
        }
    }
}
