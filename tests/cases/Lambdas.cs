// Local functions, lambdas and delegates. Harness.cs describes the shape of a case.
using System;
using Cudafy;
using static Fold;

// Hunts captured variables that are copied where they should be shared, and the reverse.
public static class LambdaCaptures
{
    delegate void Update(ref long hash, (int, int) pair);

    struct Stage
    {
        public Func<long, long> Apply;
        public long Calls;

        public long Count(long x) => x + ++Calls;
    }

    static long Halve(long x) => x / 2;

    static Func<long, long> Adder(long amount) => x => x + amount++;

    static T Repeat<T>(T value, int times, Func<T, T> step)
    {
        while (times-- > 0)
            value = step(value);
        return value;
    }

    [Cudafy]
    public static void Run(GThread t, long[] ints, double[] reals, long[] result)
    {
        int i = t.blockIdx.x * t.blockDim.x + t.threadIdx.x;
        if (i < result.Length)
            result[i] = Eval(ints, reals, i);
    }

    public static long Eval(long[] ints, double[] reals, int i)
    {
        long h = ints[i];
        int n = (int)ints[i + 1] & 3;
        void Stir(long x) => h = Mix(h, x, n);
        Action<long> stir = Stir;
        stir(1);
        Func<int, Func<int, int>> curried = x => y => x * y + n;
        Stir(curried(3)(i));

        var stage = new Stage { Apply = n switch { 0 => Halve, 1 => Adder(i), 2 => static x => ~x, _ => null } };
        Stir(stage.Apply?.Invoke(ints[i]) ?? 0);
        Stir(Repeat(ints[i], n, Adder(5)));
        Stir(Repeat(0, n, new Func<long, long>(stage.Count)) + stage.Calls);
        Update update = (ref long hash, (int, int) pair) => hash += pair.Item1 - pair.Item2;
        update(ref h, (n, i));

        Func<long> previous = () => 0;
        for (int pass = 0; pass <= n; pass++)
        {
            long own = h;
            Func<long> current = () => own++;
            Stir(current() ^ previous());
            previous = current;
        }
        return h;
    }
}

// Hunts one closure standing for all that a loop makes.
public static class LambdaTables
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
        var steps = new Func<long, long>[4];
        for (int k = 0; k < steps.Length; k++)
        {
            long own = ints[i + k];
            steps[k] = x => Mix(x, own);
        }
        steps[i & 3] = x => -x;
        long h = 1;
        foreach (Func<long, long> step in steps)
            h = step(h);
        return h;
    }
}
