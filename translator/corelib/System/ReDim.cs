using System;

namespace Microsoft.VisualBasic.CompilerServices;

public static class Utils
{
    /// <summary>What <c>ReDim Preserve</c> calls.</summary>
    public static Array CopyArray(Array? from, Array to)
    {
        if (from is not null && from.Length != 0)
            from.CopyRowsTo(to);
        return to;
    }
}
