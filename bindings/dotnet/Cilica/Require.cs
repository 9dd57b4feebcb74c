namespace Cilica;

/// <summary>Checks of arguments, for the frameworks that lack them.</summary>
internal static class Require
{
    public static T NotNull<T>(T? value, string name) where T : class => value ?? throw new ArgumentNullException(name);

    /// <summary>Throws unless a range lies inside an array.</summary>
    public static void Range(string use, string side, long length, long offset, long count)
    {
        if (offset < 0 || count < 0 || count > length - offset)
        {
            throw new ArgumentException(
                $"A {use} of {count} elements from index {offset} does not fit the {side} array, which has {length}.");
        }
    }
}
