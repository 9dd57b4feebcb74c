using Cilica.Intrinsics;

namespace Cilica.Corelib;

/// <summary>The members that float and double have.</summary>
internal struct Real<T>
{
    public static bool IsNaN(T x) => !Op.Equal(x, x);
}
