using Cilica;

namespace PythonKernels;

public record struct Offset(float X, float Y);

public record struct Body(byte Tag, Offset Position, double Mass);

public record struct Filter(float[] Weights, int Shift);

public static class Kernels
{
    static readonly int[] Squares = Enumerable.Range(0, 8).Select(i => i * i).ToArray();

    static int scale = 1;

    public static void Add(float[] a, float[] b, float[] sum, float weight)
    {
        int i = Grid.Index.X;
        sum[i] = a[i] + weight * b[i];
    }

    public static void Number(int[,] table, int first) => table[Grid.Index.Y, Grid.Index.X] = first + Grid.Index.X;

    public static void Move(Body[] bodies, Offset by)
    {
        ref Body body = ref bodies[Grid.Index.X];
        body.Position = new(body.Position.X + by.X, body.Position.Y + by.Y * (float)body.Mass);
    }

    public static void Apply(Filter filter, float[] values) =>
        values[Grid.Index.X] = filter.Weights[Grid.Index.X + filter.Shift];

    public static void Shout(char[] text, char ending)
    {
        text[Grid.Index.X] -= (char)32;
        Console.WriteLine($"{text[0]}{ending} {1.5:F2}");
    }

    public static void LookUp(int[] values) => values[Grid.Index.X] = Squares[values[Grid.Index.X]] * scale;

    public static void SetScale(int value) => scale = value;

    public static double Accumulate(double[] values, double start)
    {
        for (int i = 0; i < values.Length; i++)
            values[i] = start += values[i];
        return start;
    }

    public static string Greet(string name) => "Hello, " + name;

    public static int[] FirstSquares(int count) =>
        count >= 0 ? Squares.Take(count).ToArray() : throw new ArgumentException("The count is negative.");
}
