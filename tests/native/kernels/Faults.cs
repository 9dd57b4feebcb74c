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

    public static void FailInOneThread(int[] values, int how)
    {
        int i = Grid.Index.X;
        if (i != 37 || Block.ThreadIndex.Y != 1)
        {
            return;
        }
        object? boxed = values[1] > 0 ? null : i;
        switch (how)
        {
            case 0:
                values[0] = checked(values[1] * i); // overflow
                break;
            case 1:
                throw new InvalidOperationException("out of cheese"); // throw
            case 2:
                values[0] = (int)boxed!; // null
                break;
            default:
                int[] shared = Block.AllocateShared<int>(4);
                shared[how] = i; // shared
                break;
        }
    }

    public static void WaitForAFaultedThread(int[] values, int index)
    {
        int[] isDone = Block.AllocateShared<int>(1);
        int me = Block.ThreadIndex.X;
        if (me == 0)
        {
            isDone[0] = 0;
        }
        for (int round = 0; ; round++)
        {
            Block.Barrier();
            if (me == 40 && round == 3)
            {
                isDone[0] = values[index]; // awaited
            }
            Block.Barrier();
            if (isDone[0] != 0)
            {
                return;
            }
        }
    }

    public static void SpinOnVotes(int[] values, int index)
    {
        while (!Block.BarrierAny(Block.ThreadIndex.X == 40 && values[index] != 0))
        {
        }
    }

    public static void Overrun(int[] values) => values[values.Length + Grid.Index.X] = -1;

    private static int Quotient(int dividend, int divisor)
    {
        return dividend / divisor; // quotient
    }
}
