namespace Cilica.Benchmarks;

/// <summary>What went wrong in this run.</summary>
internal static class Failures
{
    private static readonly List<string> Noted = [];

    public static IReadOnlyList<string> All => Noted;

    /// <summary>Does the work, and tells whether it succeeded.</summary>
    public static bool Try(string what, Action work)
    {
        try
        {
            work();
            return true;
        }
        catch (Exception error)
        {
            Noted.Add($"FAILED {what}: {error.GetBaseException().Message}");
            Console.Error.WriteLine(Noted[^1]);
            return false;
        }
    }
}
