namespace Cilica;

/// <summary>What `cilica doctor` runs. It is embedded in the command.</summary>
internal static class Probe
{
    private static readonly int[] Squares = [];

    // The body of a loop, for each device. The command passes an array of its own in place of the field.
    public static void Square(int i) => Squares[i] = i * i;

    // For Mono.
    public static int Twice(int x) => 2 * x;
}
