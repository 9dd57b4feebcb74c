using System;

namespace Microsoft.VisualBasic.CompilerServices;

public static class Operators
{
    /// <summary>Nothing counts as the empty string.</summary>
    public static int CompareString(string? left, string? right, bool ignoresCase)
    {
        if (ignoresCase)
            throw new NotSupportedException("A kernel compares strings only under Option Compare Binary.");
        ReadOnlySpan<char> ours = left, theirs = right;
        int same = ours.CommonPrefixLength(theirs);
        return same < ours.Length && same < theirs.Length ? ours[same] - theirs[same] : ours.Length - theirs.Length;
    }
}
