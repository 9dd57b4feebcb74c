using System.Numerics;
using Cilica.Intrinsics;

namespace Cudafy.IntegerIntrinsics;

/// <summary>The device's own instructions. Cilica.dll has a class of this name for the host.</summary>
internal static class Bits
{
    public static int Count(uint x) => BitOperations.PopCount(x);
    public static int Count(ulong x) => BitOperations.PopCount(x);
    public static int LeadingZeros(uint x) => BitOperations.LeadingZeroCount(x);
    public static int LeadingZeros(ulong x) => BitOperations.LeadingZeroCount(x);
    public static ulong MultiplyHigh(ulong x, ulong y) => Machine.MultiplyHigh(x, y);
}
