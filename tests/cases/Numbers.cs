// The members of the number types, directly and through generic maths.
using System;
using System.Buffers.Binary;
using System.Numerics;
using Cudafy;

// Hunts an integer member that is wrong at one width or for one sign.
public static class IntegerMembers
{
    [Cudafy]
    public static void Run(GThread t, long[] ints, double[] reals, long[] result)
    {
        int i = t.blockIdx.x * t.blockDim.x + t.threadIdx.x;
        if (i < result.Length)
            result[i] = Eval(ints, reals, i);
    }

    public static long Eval(long[] ints, double[] reals, int i)
    {
        Tally h = default;
        long a = ints[i], b = ints[i + 1];
        h = All(h, (sbyte)a, (sbyte)b);
        h = All(h, (byte)a, (byte)b);
        h = All(h, (char)a, (char)b);
        h = All(h, (short)a, (short)b);
        h = All(h, (ushort)a, (ushort)b);
        h = All(h, (int)a, (int)b);
        h = All(h, (uint)a, (uint)b);
        h = All(h, (long)a, (long)b);
        h = All(h, (ulong)a, (ulong)b);
        return h.Hash;
    }

    internal static Tally All<T>(Tally h, T a, T b) where T : IBinaryInteger<T>, IMinMaxValue<T>
    {
        int n = int.CreateTruncating(b);
        h = h.Whole(a + b).Whole(a - b).Whole(a * b).Whole(-a).Whole(~a).Whole(a & b).Whole(a | b).Whole(a ^ b);
        h = h.Whole(a << n).Whole(a >> n).Whole(a >>> n).Whole(T.MinValue).Whole(T.MaxValue).Whole(T.AllBitsSet);
        h = h.Whole(T.One).Whole(T.PopCount(a)).Whole(T.LeadingZeroCount(a)).Whole(T.TrailingZeroCount(a));
        h = h.Whole(T.RotateLeft(a, n)).Whole(T.RotateRight(a, n)).Whole(T.Min(a, b)).Whole(T.Max(a, b));
        h = h.Whole(T.MinMagnitude(a, b)).Whole(T.MaxMagnitude(a, b)).Add(T.IsPow2(a)).Add(T.IsNegative(a));
        h = h.Add(T.IsOddInteger(a)).Add(T.IsNormal(a)).Add(T.Sign(a)).Add(a < b).Add(a >= b).Add(a.CompareTo(b));
        h = h.Add(a.Equals(b)).Add(a.GetHashCode()).Add(a.GetShortestBitLength());
        if (a != T.MinValue)
        {
            h = h.Whole(T.Abs(a)).Whole(T.CopySign(a, b)).Whole(T.Log2(T.Abs(a)));
        }
        if (b > T.Zero)
        {
            h = h.Whole(a / b).Whole(a % b).Whole(T.DivRem(a, b).Remainder).Whole(T.Clamp(a, T.One, b));
            h = h.Whole(checked(b - T.One));
        }
        return h;
    }
}

// Hunts a generic conversion that wraps, saturates or rounds where .NET does not.
public static class NumberCreation
{
    [Cudafy]
    public static void Run(GThread t, long[] ints, double[] reals, long[] result)
    {
        int i = t.blockIdx.x * t.blockDim.x + t.threadIdx.x;
        if (i < result.Length)
            result[i] = Eval(ints, reals, i);
    }

    public static long Eval(long[] ints, double[] reals, int i)
    {
        Tally h = default;
        h = From(h, (sbyte)ints[i]);
        h = From(h, (ushort)ints[i]);
        h = From(h, (int)ints[i]);
        h = From(h, (uint)ints[i]);
        h = From(h, (long)ints[i]);
        h = From(h, (ulong)ints[i]);
        h = From(From(From(h, reals[i]), (float)reals[i]), (Half)reals[i]);
        return h.Hash;
    }

    static Tally From<T>(Tally h, T x) where T : INumber<T>
    {
        h = h.Whole(sbyte.CreateSaturating(x)).Whole(sbyte.CreateTruncating(x)).Whole(byte.CreateSaturating(x));
        h = h.Whole(byte.CreateTruncating(x)).Whole(short.CreateSaturating(x)).Whole(short.CreateTruncating(x));
        h = h.Whole(int.CreateSaturating(x)).Whole(int.CreateTruncating(x)).Whole(uint.CreateSaturating(x));
        h = h.Whole(uint.CreateTruncating(x)).Whole(long.CreateSaturating(x)).Whole(long.CreateTruncating(x));
        h = h.Whole(ulong.CreateSaturating(x)).Whole(ulong.CreateTruncating(x)).Add(float.CreateChecked(x));
        h = h.Add(double.CreateSaturating(x)).Add(Half.CreateTruncating(x));
        return h;
    }
}

// Hunts an exact member of float, double or Half that mishandles NaN, a signed zero or a tie.
public static class RealMembers
{
    [Cudafy]
    public static void Run(GThread t, long[] ints, double[] reals, long[] result)
    {
        int i = t.blockIdx.x * t.blockDim.x + t.threadIdx.x;
        if (i < result.Length)
            result[i] = Eval(ints, reals, i);
    }

    public static long Eval(long[] ints, double[] reals, int i)
    {
        Tally h = default;
        double x = reals[i], y = reals[i + 1];
        int n = (int)ints[i];
        h = All(All(All(h, x, y, n), (float)x, (float)y, n), (Half)x, (Half)y, n);
        return h.Hash;
    }

    static Tally All<T>(Tally h, T x, T y, int n) where T : IBinaryFloatingPointIeee754<T>, IMinMaxValue<T>
    {
        var mode = (MidpointRounding)((uint)n % 5);
        h = h.Real(x + y).Real(x - y).Real(checked(x * y)).Real(x / y).Real(x % y).Real(-x).Real(T.E).Real(T.Pi);
        h = h.Real(T.Tau).Real(T.Epsilon).Real(T.MinValue).Real(T.NegativeZero).Real(T.Round(x, mode));
        h = h.Real(T.Round(x, (int)((uint)n >> 4) % (typeof(T) == typeof(double) ? 23 : 11), mode));
        h = h.Real(T.Round(x, 6)).Real(T.ScaleB(x, n));
        h = h.Real(T.FusedMultiplyAdd(x, y, x)).Real(T.Abs(x)).Real(T.Sqrt(x)).Real(T.Floor(x)).Real(T.Ceiling(x));
        h = h.Real(T.Truncate(x)).Real(T.Round(x)).Real(T.BitIncrement(x)).Real(T.BitDecrement(x));
        h = h.Real(T.DegreesToRadians(x)).Real(T.RadiansToDegrees(x)).Real(T.Min(x, y)).Real(T.Max(x, y));
        h = h.Real(T.MinNumber(x, y)).Real(T.MaxNumber(x, y)).Real(T.MinMagnitude(x, y)).Real(T.MaxMagnitude(x, y));
        h = h.Real(T.MinMagnitudeNumber(x, y)).Real(T.MaxMagnitudeNumber(x, y)).Real(T.Ieee754Remainder(x, y));
        h = h.Add(T.IsNaN(x)).Add(T.IsFinite(x)).Add(T.IsInfinity(x)).Add(T.IsNormal(x)).Add(T.IsSubnormal(x));
        h = h.Add(T.IsInteger(x)).Add(T.IsEvenInteger(x)).Add(T.IsOddInteger(x)).Add(T.IsPow2(x)).Add(T.IsZero(x));
        h = h.Add(T.ILogB(x)).Add(x < y).Add(x >= y).Add(x != y).Add(x.CompareTo(y)).Add(x.Equals(y));
        h = h.Add(x.GetHashCode()).Add(T.ConvertToInteger<short>(x));
        if (!T.IsNaN(y))
        {
            h = h.Real(T.CopySign(x, y)).Real(y & T.Pi).Real(~y).Add(T.Sign(y)).Add(T.IsNegative(y));
        }
        if (!(y > T.Zero))
        {
            h = h.Real(T.Clamp(x, y, T.Zero));
        }
        return h;
    }
}

// Hunts an overload of Math, Convert or a bit helper that is wired to the wrong type.
public static class MathAndBits
{
    [Cudafy]
    public static void Run(GThread t, long[] ints, double[] reals, long[] result)
    {
        int i = t.blockIdx.x * t.blockDim.x + t.threadIdx.x;
        if (i < result.Length)
            result[i] = Eval(ints, reals, i);
    }

    public static long Eval(long[] ints, double[] reals, int i)
    {
        Tally h = default;
        long a = ints[i], b = ints[i + 1];
        double x = reals[i], y = reals[i + 1];
        float f = (float)x;
        char c = (char)a;
        h = h.Add(Math.BigMul(a, b, out long low)).Add(low).Add(Math.BigMul((ulong)a, (ulong)b, out _));
        h = h.Add(Math.BigMul((int)a, (int)b)).Add(Math.Min((uint)a, (uint)b)).Add(Math.Max((sbyte)a, (sbyte)b));
        h = h.Add(Math.DivRem(a, 7, out long rest)).Add(rest).Add(Math.Clamp(x, -0.0, 2)).Add(Math.Clamp(f, 0, 2));
        h = h.Add(Math.Round(x, (int)(b & 15))).Add(MathF.Round(f, MidpointRounding.AwayFromZero));
        h = h.Add(Math.MaxMagnitude(x, y)).Add(GMath.Round(f)).Add(GMath.Min(f, 1)).Add(Convert.ToBoolean(x));
        h = h.Add(Convert.ToInt32(a < b)).Add(Convert.ToSingle(a)).Add(Convert.ToDouble((ulong)a));
        h = h.Add(BitOperations.RoundUpToPowerOf2((uint)a)).Add(BitOperations.RoundUpToPowerOf2((ulong)a));
        h = h.Add(BitOperations.Crc32C((uint)a, (ulong)b)).Add(BitOperations.Crc32C((uint)a, (byte)b));
        h = h.Add(BinaryPrimitives.ReverseEndianness(a)).Add(BinaryPrimitives.ReverseEndianness((short)a));
        h = h.Add(BitConverter.Int32BitsToSingle((int)a)).Add((float)BitConverter.Int16BitsToHalf((short)a));
        h = h.Add((Half)BitConverter.Int32BitsToSingle((int)a)).Add((Half)(x / 65536));
        h = h.Add((Half)(1 + 1 / 2048.0 + x * 1e-12)).Add((int)(Half)f);
        h = h.Add((a < b).CompareTo(x < y)).Add(f > 0.1);
        h = h.Add(f <= 0.1).Add(f == 0.1).Add(f != 1e300).Add(-1e300 < f).Add(!(f < 1e-50));
        h = h.Add(Math.Pow(x, 2) == x * x).Add(char.IsAsciiLetterOrDigit(c)).Add(char.IsAsciiHexDigit(c));
        h = h.Add(char.IsWhiteSpace(c)).Add(char.IsControl(c)).Add(char.IsSurrogate(c));
        if (Math.Abs(x) < 30000)
        {
            h = h.Add(Convert.ToInt16(x)).Add(Convert.ToInt64(f)).Add(Convert.ToUInt32(Math.Abs(x)));
        }
        return h.Hash;
    }
}

// Hunts enum members that go through a box.
public static class EnumMembers
{
    [Cudafy]
    public static void Run(GThread t, long[] ints, double[] reals, long[] result)
    {
        int i = t.blockIdx.x * t.blockDim.x + t.threadIdx.x;
        if (i < result.Length)
            result[i] = Eval(ints, reals, i);
    }

    public static long Eval(long[] ints, double[] reals, int i)
    {
        Tally h = default;
        Access a = (Access)ints[i], b = (Access)ints[i + 1];
        h = h.Add(a.HasFlag(b)).Add(a.HasFlag(Access.Write)).Add(a.Equals(b)).Add(a.CompareTo(b));
        h = h.Add(a.GetHashCode());
        return h.Hash;
    }

    [Flags]
    enum Access : short
    {
        Read = 1,
        Write = 2,
    }
}

// What depends on the host's pointers and on its layout of tuples. tests/arm leaves this out.
public static class HostSizes
{
    [Cudafy]
    public static void Run(GThread t, long[] ints, double[] reals, long[] result)
    {
        int i = t.blockIdx.x * t.blockDim.x + t.threadIdx.x;
        if (i < result.Length)
            result[i] = Eval(ints, reals, i);
    }

    public static long Eval(long[] ints, double[] reals, int i)
    {
        long a = ints[i], b = ints[i + 1];
        Tally h = IntegerMembers.All(IntegerMembers.All(default, (nint)a, (nint)b), (nuint)a, (nuint)b);
        h = h.Add(new IntPtr(a).ToInt64()).Add(IntPtr.Add((nint)a, (int)b).ToInt64()).Add(IntPtr.Size);
        return h.Add(System.Runtime.CompilerServices.Unsafe.SizeOf<(byte, long, byte)>()).Hash;
    }
}
