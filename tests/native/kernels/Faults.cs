using Cilica;

namespace Conformance;

// The tests look for the comments that mark lines in this file.
public static class Faults
{
    public static void Scatter(int[] values, int[] indices)
    {
        values[indices[Grid.Index.X]] = -1; // scatter
    }

    public static void Divide(int[] values, int[] divisors)
    {
        int i = Grid.Index.X;
        values[i] = Quotient(values[i], divisors[i]);
    }

    public static void Poke(int[,] values, int row, int column) => values[row, column] = -1;

    public static void FaultBetweenBarriers(int[] values, int rounds)
    {
        int me = Block.ThreadIndex.X;
        for (int round = 0; round < rounds; round++)
        {
            Block.Barrier();
            values[me == 5 && round == 2 ? values.Length : me]++; // between barriers
            Block.Barrier();
        }
    }

    private static int Quotient(int dividend, int divisor)
    {
        return dividend / divisor; // quotient
    }
}
