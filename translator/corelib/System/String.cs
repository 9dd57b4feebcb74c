using System.Runtime.CompilerServices;

namespace System;

public sealed class String
{
    internal readonly char[] Characters;

    // The second parameter keeps users' `new string(char[])`, which copies, from binding to this.
    String(char[] characters, bool _) => Characters = characters;

    internal static string Over(char[] characters) => new(characters, true);

    public int Length => Characters.Length;

    [IndexerName("Chars")]
    public char this[int index] => Characters[index];
}
