using Cilica.Intrinsics;

namespace Cilica.Corelib;

/// <summary>The members that all number types have. It has T's layout, so it serves instance members too.</summary>
internal struct Number<T>
{
    readonly T value;

    public readonly bool Equals(T other) => Op.Equal(value, other) || (!Op.Equal(value, value) && !Op.Equal(other, other));
}
