using System.Runtime.CompilerServices;

namespace Cilica;

/// <summary>The .NET body of a member that has a meaning only on a device, where the translator replaces it.</summary>
internal static class KernelOnly
{
    public static InvalidOperationException Error(string type, [CallerMemberName] string member = "") =>
        new($"{type}.{member} works only inside a kernel. Start the method with Launch instead of calling it.");
}
