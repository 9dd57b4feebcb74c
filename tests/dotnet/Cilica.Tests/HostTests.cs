using Cudafy;
using Cudafy.Atomics;

namespace Cilica.Tests;

/// <summary>The kernel-side types, when .NET runs them.</summary>
public sealed class HostTests
{
    [Fact]
    public void ThreadIndicesSayThatTheyNeedAKernel() =>
        Assert.Contains("Grid.Index", Assert.Throws<InvalidOperationException>(() => Grid.Index).Message);

    [Fact]
    public void AtomicsLoseNoUpdates()
    {
        (uint count, double sum, long largest) = (0, 0, 0);
        Parallel.For(0, 100_000, i =>
        {
            Atomic.Add(ref count, 1);
            Atomic.Add(ref sum, 0.5);
            Atomic.Max(ref largest, i);
        });
        Assert.Equal((100_000u, 50_000.0, 99_999L), (count, sum, largest));
    }

    [Fact]
    public void AtomicsReturnTheOldValue()
    {
        ulong bits = ulong.MaxValue;
        Assert.Equal(ulong.MaxValue, Atomic.Min(ref bits, 6));
        Assert.Equal(6ul, Atomic.Xor(ref bits, 3));
        Assert.Equal(5ul, Atomic.CompareExchange(ref bits, 9, comparand: 4));
        Assert.Equal(5ul, Atomic.CompareExchange(ref bits, 9, comparand: 5));
        Assert.Equal(9ul, bits);

        float real = float.NaN;
        Assert.Equal(float.NaN, Atomic.Exchange(ref real, 1));
        Assert.Equal(1, real);
    }

    [Fact]
    public void CudaCountersWrapAtTheirLimit()
    {
        GThread thread = null!;
        uint up = 0, down = 1;
        Assert.Equal([0, 1, 2, 0], Enumerable.Range(0, 4).Select(_ => (int)thread.atomicInc(ref up, 2)));
        Assert.Equal([1, 0, 2, 1], Enumerable.Range(0, 4).Select(_ => (int)thread.atomicDec(ref down, 2)));
    }
}
