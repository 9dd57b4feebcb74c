using Cilica;
using Cudafy;

namespace Conformance;

public struct Particle
{
    public byte Tag;
    public double Mass;
    public short Charge;
    public float Speed;
    public bool Alive;
}

public static class Basics
{
    public static int Bias { get; set; }

    public static void Saxpy(float a, float[] x, float[] y)
    {
        int i = Grid.Index.X;
        if (i < y.Length)
        {
            y[i] = a * x[i] + y[i];
        }
    }

    public static void Scalars(bool a, double b, sbyte c, long d, char e, bool f, float g, long[] integers, byte h,
        ulong i, short j, uint k, ushort l, double[] reals, int m)
    {
        integers[0] = a ? 1 : 0;
        integers[1] = c;
        integers[2] = d;
        integers[3] = e;
        integers[4] = f ? 1 : 0;
        integers[5] = h;
        integers[6] = (long)i;
        integers[7] = j;
        integers[8] = k;
        integers[9] = l;
        integers[10] = m;
        reals[0] = b;
        reals[1] = g;
    }

    public static void Fill(int[] values, int value) => values[Grid.Index.X] = value;

    public static void Increment(int[] values) => values[Grid.Index.X]++;

    public static void AddBias(int[] values) => values[Grid.Index.X] += Bias;

    public static void WriteThenRead(int[] first, int[] second, int[] seen)
    {
        first[2] = 77;
        seen[0] = second[0];
        second[3] = 88;
    }

    public static void Push(byte tag, Particle change, Particle[] particles)
    {
        ref Particle particle = ref particles[Grid.Index.X];
        particle.Tag += tag;
        particle.Mass += change.Mass;
        particle.Charge += change.Charge;
        particle.Speed *= change.Speed;
        particle.Alive ^= change.Alive;
    }

    public static void Transpose(int[,] source, GThread thread, int[,] result)
    {
        int column = thread.blockIdx.x * thread.blockDim.x + thread.threadIdx.x;
        int row = thread.blockIdx.y * thread.blockDim.y + thread.threadIdx.y;
        if (row < source.GetLength(0) && column < source.GetLength(1))
        {
            result[column, row] = source[row, column];
        }
    }

    public static void Coordinates(int[,,] blocks, int[,,] threads, int[] sizes)
    {
        Dim3 at = Grid.Index;
        blocks[at.Z, at.Y, at.X] += Digits(Block.Index);
        threads[at.Z, at.Y, at.X] += Digits(Block.ThreadIndex);
        if (Digits(at) == 0)
        {
            sizes[0] = Digits(Grid.Size);
            sizes[1] = Digits(Grid.BlockCount);
            sizes[2] = Digits(Block.Size);
        }
    }

    public static void Roots(float[] singles, double[] doubles)
    {
        int i = Grid.Index.X;
        singles[i] = MathF.Sqrt(singles[i]);
        doubles[i] = Math.Sqrt(doubles[i]);
    }

    public static void Allocates(int[] values) => values[0] = new List<int>(values).Count;

    public static void Twin(int[] values) => values[0] = 1;

    private static int Digits(Dim3 value) => value.X + 100 * value.Y + 10000 * value.Z;
}

public static class Other
{
    public static void Twin(int[] values) => values[0] = 2;
}
