using System.Diagnostics;

namespace Cilica.Emulation;

/// <summary>Debug and Trace as on a device: text is printed, and a failed assertion is a fault.</summary>
/// <remarks>Left to itself, .NET would end the process.</remarks>
internal sealed class KernelTraceListener : TraceListener
{
    private static readonly KernelTraceListener Instance = new();

    public override bool IsThreadSafe => true;

    /// <summary>Puts the listener first, so that no other hears of a kernel's assertion.</summary>
    public static void Register()
    {
        lock (Instance)
        {
            if (!Trace.Listeners.Contains(Instance))
                Trace.Listeners.Insert(0, Instance);
        }
    }

    public override void Fail(string? message, string? detailMessage)
    {
        if (KernelThread.Current is null)
            return;
        string text = $"{message} {detailMessage}".Trim();
        throw new AssertionException(text.Length == 0 ? "an assertion failed" : $"an assertion failed: {text}");
    }

    public override void Write(string? message)
    {
        if (KernelThread.Current != null)
            Console.Out.Write(message);
    }

    public override void WriteLine(string? message) => Write(message + Environment.NewLine);

    internal sealed class AssertionException(string message) : Exception(message);
}
