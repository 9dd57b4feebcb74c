using Cilica.Intrinsics;

namespace Cilica.Corelib;

/// <summary>The members that the integer types, char and enums have.</summary>
internal struct Integer<T>
{
    public static T Min(T x, T y) => Op.Less(y, x) ? y : x;

    public static T Max(T x, T y) => Op.Less(x, y) ? y : x;
}
