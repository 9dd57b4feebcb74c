using Cilica.Emulation;

namespace Cilica;

public abstract partial class Launcher
{
    /// <summary>Runs a loop's body once for each index from 0 up to <paramref name="count"/>, in parallel.</summary>
    /// <remarks>
    /// The body may use captured variables, static fields, and the fields, properties and methods of <c>this</c>. They
    /// are read afresh at each call. Plain arrays are copied to the device, and back if the body may write them, as are
    /// variables that it writes; the call then returns when the results are there. With device arrays alone it returns
    /// at once, and a fault is thrown at the latest by the next call that waits.
    /// </remarks>
    /// <exception cref="KernelTranslationException">The body cannot run on a device.</exception>
    /// <exception cref="KernelFaultException">The body faulted.</exception>
    public void For(int count, Action<int> body) => Loop(body, 0, count);

    /// <inheritdoc cref="For(int, Action{int})"/>
    public void For(long count, Action<long> body) => Loop(body, 0, count);

    /// <summary>Runs a loop's body once for each index in a range, as <c>Parallel.For</c> does.</summary>
    /// <inheritdoc cref="For(int, Action{int})"/>
    public void For(int fromInclusive, int toExclusive, Action<int> body) => Loop(body, fromInclusive, toExclusive);

    /// <inheritdoc cref="For(int, int, Action{int})"/>
    public void For(long fromInclusive, long toExclusive, Action<long> body) => Loop(body, fromInclusive, toExclusive);

    /// <summary>Runs a body once for each pair of indices. Either may be the one that runs along a row.</summary>
    /// <inheritdoc cref="For(int, Action{int})"/>
    public void For(int count0, int count1, Action<int, int> body) => Loop(body, 0, count0, count1);

    /// <summary>Runs a body once for each triple of indices. Any may be the one that runs along a row.</summary>
    /// <inheritdoc cref="For(int, Action{int})"/>
    public void For(int count0, int count1, int count2, Action<int, int, int> body) =>
        Loop(body, 0, count0, count1, count2);

    private void Loop(Delegate body, long from0, long to0, long to1 = 0, long to2 = 0)
    {
        if (Emulates)
        {
            EmulatedLaunch.Loop(this, Require.NotNull(body, nameof(body)), from0, to0, to1, to2);
            return;
        }
        PendingLaunch.Begin(this, Kernel.FromLoopBody(body)).RunLoop(
            body.Target, new cilica_loop_descriptor { from0 = from0, to0 = to0, to1 = to1, to2 = to2 });
    }
}
