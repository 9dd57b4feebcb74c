using Cilica.Corelib.GenericOperators;
using Cilica.Intrinsics;

namespace Cilica.Algorithms;

/// <summary>
/// Linear algebra on floats and doubles, for a machine with no BLAS. An index counts from an array's start.
/// </summary>
internal static unsafe class Linear
{
    const int Side = 128, Depth = 8, Own = 8;

    /// <summary>y = alpha x + beta y. A zero factor hides NaN, as in BLAS.</summary>
    public static void Combine<T>(
        long first, long count, T alpha, T[] x, long xStart, long xStep, T beta, T[] y, long yStart, long yStep)
    {
        long i = first + Work.Thread;
        if (i < count)
            Finish(alpha, Work.Start(x)[xStart + (i * xStep)], beta, Work.Start(y) + yStart + (i * yStep));
    }

    /// <summary>Each thread sums the products at every <paramref name="threads"/>th place.</summary>
    public static void Dot<T>(
        long count, T[] x, long xStart, long xStep, T[] y, long yStart, long yStep, T[] sums, int threads)
    {
        T sum = default!;
        for (long i = Work.Thread; i < count; i += threads)
            sum += Work.Start(x)[xStart + (i * xStep)] * Work.Start(y)[yStart + (i * yStep)];
        Work.Start(sums)[Work.Thread] = sum;
    }

    /// <summary>C = alpha A B + beta C. A thread has one row of C and up to four columns.</summary>
    public static void ProductByThreads<T>(
        int m, int n, int k, T alpha, T[] a, Steps aSteps, T[] b, Steps bSteps, T beta, T[] c, Steps cSteps,
        int firstColumn)
    {
        int row = Work.Thread, column = firstColumn + (4 * Block.Index.Y);
        if (row >= m)
            return;
        T* left = aSteps.At(a, row, 0), right = bSteps.At(b, 0, column);
        // Past the last column, the last is computed again.
        long second = Work.Least(1, n - 1 - column) * bSteps.Column,
            third = Work.Least(2, n - 1 - column) * bSteps.Column;
        long fourth = Work.Least(3, n - 1 - column) * bSteps.Column;
        T sum0 = default!, sum1 = default!, sum2 = default!, sum3 = default!;
        for (int i = 0; i < k; i++, left += aSteps.Column, right += bSteps.Row)
        {
            sum0 += *left * right[0];
            sum1 += *left * right[second];
            sum2 += *left * right[third];
            sum3 += *left * right[fourth];
        }
        for (int i = 0; i < 4; i++)
        {
            if (column + i < n)
                Finish(
                    alpha, i == 0 ? sum0 : i == 1 ? sum1 : i == 2 ? sum2 : sum3, beta, cSteps.At(c, row, column + i));
        }
    }

    /// <summary>
    /// The same, with a square of C for each block. The next slices of A and B load while these are used.
    /// </summary>
    public static void ProductByBlocks<T>(
        int m, int n, int k, T alpha, T[] a, Steps aSteps, T[] b, Steps bSteps, T beta, T[] c, Steps cSteps,
        int firstColumn)
    {
        int top = Block.Index.X * Side, left = firstColumn + (Block.Index.Y * Side);
        int row = (Block.ThreadIndex.X & 15) * 4, column = (Block.ThreadIndex.X >>> 4) * 4;
        var aSlice = new Slice<T>(aSteps.At(a, top, 0), aSteps.Row, aSteps.Column, m - top);
        var bSlice = new Slice<T>(bSteps.At(b, 0, left), bSteps.Column, bSteps.Row, n - left);
        T* sums = Work.Local<T>(Own * Own);
        aSlice.Load(k);
        bSlice.Load(k);
        for (int rest = k, turn = 0; rest > 0; rest -= Depth, turn ^= 1)
        {
            T* ofA = aSlice.Share(turn) + row, ofB = bSlice.Share(turn) + column;
            Block.Barrier();
            aSlice.Load(rest - Depth);
            bSlice.Load(rest - Depth);
            for (int step = 0; step < Depth; step++, ofA += Slice<T>.Pitch, ofB += Slice<T>.Pitch)
            {
                for (int j = 0; j < Own; j++)
                {
                    for (int i = 0; i < Own; i++)
                        sums[(j * Own) + i] = Llvm.Fma(ofA[Spread(i)], ofB[Spread(j)], sums[(j * Own) + i]);
                }
            }
        }
        for (int j = 0; j < Own; j++)
        {
            for (int i = 0; i < Own; i++)
            {
                if (row + Spread(i) < m - top && column + Spread(j) < n - left)
                    Finish(
                        alpha, sums[(j * Own) + i], beta, cSteps.At(c, top + row + Spread(i), left + column + Spread(j)));
            }
        }
    }

    // A thread's rows and columns are two runs of four, so that a warp reads shared memory without conflicts.
    static int Spread(int i) => (i & 3) + (i / 4 * (Side / 2));

    static void Finish<T>(T alpha, T sum, T beta, T* result)
    {
        T value = Op.Equal(alpha, default!) ? alpha : alpha * sum;
        *result = Op.Equal(beta, default!) ? value : value + (beta * *result);
    }

    /// <summary>Where a matrix starts, and how far it is to its next row and column.</summary>
    internal readonly struct Steps
    {
        public readonly long Start, Row, Column;

        public T* At<T>(T[] matrix, long row, long column) =>
            Work.Start(matrix) + Start + (row * Row) + (column * Column);
    }

    /// <summary>A block's next few steps along a strip of a matrix. Each thread loads four cells.</summary>
    struct Slice<T>
    {
        public const int Pitch = Side + 4;

        readonly T* shared = Work.Shared<T>(2 * Depth * Pitch);
        readonly T* loaded = Work.Local<T>(4);
        readonly long across, along;
        readonly int place, step, width;
        readonly bool runsAcross;
        T* next;

        public Slice(T* start, long acrossStep, long alongStep, int present)
        {
            (across, along, width) = (acrossStep, alongStep, present);
            // The four are neighbours in memory, whichever way the matrix lies.
            runsAcross = across == 1;
            int thread = Block.ThreadIndex.X;
            (place, step) = runsAcross ? ((thread & 31) * 4, thread >>> 5) : (thread >>> 1, (thread & 1) * 4);
            next = start + (place * across) + (step * along);
        }

        public void Load(int stepsLeft)
        {
            if (width >= Side && stepsLeft >= Depth)
            {
                for (int i = 0; i < 4; i++)
                    loaded[i] = next[runsAcross ? i : i * along];
            }
            else
            {
                for (int i = 0; i < 4; i++)
                {
                    bool isInside = runsAcross
                        ? place + i < width && step < stepsLeft
                        : place < width && step + i < stepsLeft;
                    loaded[i] = isInside ? next[runsAcross ? i : i * along] : default!;
                }
            }
            next += Depth * along;
        }

        public readonly T* Share(int turn)
        {
            T* half = shared + (turn * Depth * Pitch);
            for (int i = 0; i < 4; i++)
                half[(step * Pitch) + place + (runsAcross ? i : i * Pitch)] = loaded[i];
            return half;
        }
    }
}
