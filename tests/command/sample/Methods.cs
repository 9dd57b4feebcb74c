namespace Sample;

/// <summary>Ordinary code, for Mono.</summary>
public static class Methods
{
    public static double Scale(float[] values, float factor)
    {
        for (int i = 0; i < values.Length; i++)
            values[i] *= factor;
        return values.Sum();
    }

    public static int[,] Transpose(int[,] matrix)
    {
        var result = new int[matrix.GetLength(1), matrix.GetLength(0)];
        for (int i = 0; i < matrix.GetLength(0); i++)
        {
            for (int j = 0; j < matrix.GetLength(1); j++)
                result[j, i] = matrix[i, j];
        }
        return result;
    }

    public static int Which(int value) => 1;

    public static int Which(double value) => 2;

    public static int Which(int[] values) => 3;

    public static string Greet(string name)
    {
        Console.WriteLine("greeting " + name);
        return "Grüß dich, " + name;
    }

    public static void Halve(int value, out int half) => half = value / 2;

    public static bool AreSame(int[] first, int[] second) => first == second;

    public static (byte, long, byte) Swap((byte, long, byte) value) => (value.Item3, value.Item2, value.Item1);

    public static float Absorb(float large) => (large + 1f) - large;

    public static double Round(double value) => Math.Round(value);

    public static int Length(int[] values) => values.Length;

    public static int At(int[] values, int index) => values[index];

    public static void TakesList(List<int> values) => values.Clear();

    public static int UsesNewLibrary() => Random.Shared.Next();

    public static void Exit() => Environment.Exit(7);

    public static unsafe void Crash() => Buffer.MemoryCopy((void*)8, (void*)(1L << 20), 1 << 20, 1 << 20);

    public static void Abort() => Environment.FailFast("on purpose");

    public static int Overflow(int depth) => depth < 0 ? 0 : Overflow(depth + 1) + 1;
}
