using System.Runtime.InteropServices;

namespace Cilica.Tests;

/// <summary>What tests/cases cannot show: faults, refusals, and threads that meet.</summary>
public sealed class LanguageTests
{
    [Theory, EveryDevice]
    public void LibraryMembersFaultWhereDotNetThrows(Device device)
    {
        for (int which = 0; which <= 12; which++)
        {
            Assert.ThrowsAny<Exception>(() => Misuse(new int[4], which));
            Assert.Throws<KernelFaultException>(() => device.Launch(1, 1, Misuse, new int[4], which));
        }
        device.Launch(1, 1, Misuse, new int[4], 13);
    }

    [Theory, EveryDevice(NotEmulatorBecause = "It translates nothing, and so refuses nothing.")]
    public void DelegatesWhoseTypesVaryAreRefused(Device device)
    {
        var refusal = Assert.Throws<KernelTranslationException>(() => device.Launch(1, 1, Vary, new int[1]));
        Assert.Contains("CIL001", refusal.Message, StringComparison.Ordinal);
    }

    [Theory, EveryDevice]
    public void InterlockedLosesNoUpdateOfAnyWidth(Device device)
    {
        var bytes = new byte[4];
        var shorts = new short[2];
        var total = new long[1];
        device.Launch(10, 64, Count, bytes, shorts, total);
        Assert.Equal([160, 160, 160, 160], bytes);
        Assert.Equal([-320, -320], shorts);
        Assert.Equal(640, total[0]);
    }

    private static void Misuse(int[] values, int which)
    {
        Span<int> span = values;
        int? missing = which > 99 ? 1 : null;
        object boxed = which;
        Func<int>? none = which > 99 ? () => 1 : null;
        values[0] = which switch
        {
            0 => span[which - 1],
            1 => span[1..][3],
            2 => span[(which + 3)..].Length,
            3 => span.Slice(2, which).Length,
            4 => span.Slice(1, -which).Length,
            5 => span.Slice(which, int.MaxValue).Length,
            6 => values.AsSpan(3..^(which - 4)).Length,
            7 => MemoryMarshal.Read<int>(MemoryMarshal.AsBytes(span)[(which + 6)..]),
            8 => missing!.Value,
            9 => (int)(long)boxed,
            10 => none!(),
            _ => 0,
        };
        if (which == 11)
            span.CopyTo(span[1..]);
        if (which == 12)
            Array.Copy(values, 2, values, 0, 3);
    }

    private static int IsNull(object? value) => value is null ? 1 : 0;

    private static void Vary(int[] results)
    {
        Func<string, int> function = IsNull;
        results[0] = function("text");
    }

    private static void Count(byte[] bytes, short[] shorts, long[] total)
    {
        ref byte up = ref bytes[Grid.Index.X % 4];
        byte seen = Volatile.Read(ref up);
        while (Interlocked.CompareExchange(ref up, (byte)(seen + 1), seen) != seen)
            seen = Volatile.Read(ref up);

        ref short down = ref shorts[Grid.Index.X % 2];
        short held = Volatile.Read(ref down);
        while (Interlocked.CompareExchange(ref down, (short)(held - 1), held) != held)
            held = Volatile.Read(ref down);
        Interlocked.Increment(ref total[0]);
    }
}
