using Cilica.Corelib;
using Cilica.Intrinsics;

namespace System;

/// <summary>An array of any type and rank.</summary>
public sealed class Array
{
    internal readonly RawArray Raw;
    internal readonly int ElementSize;

    internal Array(RawArray raw, int rank, int elementSize)
    {
        Raw = raw;
        Rank = rank;
        ElementSize = elementSize;
    }

    public int Rank { get; }

    public int Length
    {
        get
        {
            if (Raw.IsNotNull == 0)
                Machine.Fault(FaultKind.Null, null);
            return Raw.Length0 * Raw.Length1 * Raw.Length2;
        }
    }

    public long LongLength => Length;

    public int GetLength(int dimension)
    {
        Machine.CheckIndex(dimension, Rank);
        return dimension == 0 ? Raw.Length0 : dimension == 1 ? Raw.Length1 : Raw.Length2;
    }

    public long GetLongLength(int dimension) => GetLength(dimension);

    public int GetUpperBound(int dimension) => GetLength(dimension) - 1;

    public int GetLowerBound(int dimension)
    {
        Machine.CheckIndex(dimension, Rank);
        return 0;
    }
}
