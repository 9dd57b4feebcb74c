namespace Cilica.Benchmarks;

/// <summary>The time of one of Cilica's interfaces on one workload, beside those of the peers.</summary>
/// <param name="Workload">What was timed.</param>
/// <param name="Size">At which size.</param>
/// <param name="Way">The interface.</param>
/// <param name="Seconds">Its time.</param>
/// <param name="Peers">Each peer's time at its best setting.</param>
/// <param name="ShareOfCopy">Its bandwidth against that of a copy, where memory is the limit.</param>
internal sealed record Row(
    Workload Workload, Size Size, string Way, double Seconds, Dictionary<string, double> Peers, double? ShareOfCopy)
{
    /// <summary>Against the fastest peer.</summary>
    public double? Ratio => Peers.Count == 0 ? null : Peers.Values.Min() / Seconds;

    public double? TimeOf(string peer) => Peers.TryGetValue(peer, out double seconds) ? seconds : null;
}
