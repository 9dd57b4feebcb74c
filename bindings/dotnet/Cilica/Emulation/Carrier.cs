namespace Cilica.Emulation;

/// <summary>A real thread that runs kernel threads. All the carriers of a launch but one are asleep.</summary>
internal sealed class Carrier
{
    private readonly object gate = new();
    private bool isWoken;
    private KernelThread? next;

    /// <summary>Hands over the turn, with the thread to run. Null says that the launch is over.</summary>
    public void Wake(KernelThread? thread)
    {
        lock (gate)
        {
            next = thread;
            isWoken = true;
            Monitor.Pulse(gate);
        }
    }

    public KernelThread? Sleep()
    {
        lock (gate)
        {
            while (!isWoken)
                Monitor.Wait(gate);
            isWoken = false;
            return next;
        }
    }
}
