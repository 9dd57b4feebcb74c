// Accepted. Other tests damage this kernel's file, and translate it under another locale.
static class Ordinary
{
    record struct Pair<T>(T First, T Second);

    static float Total(in Pair<float> pair) => pair.First + (pair.Second * 1234.5678f);

    static void Kernel(float[] a, int[,] b)
    {
        int[] steps = [1, 20_000, 3, 4];
        for (int i = 0; i < a.Length; i++)
        {
            try
            {
                a[i] = (i % 4) switch { 0 => 0.1f, 1 => b[i, 1], 2 => steps[b[0, i]], _ => Total(new(a[i], a[0])) };
            }
            finally
            {
                b[0, 0]++;
            }
        }
    }
}
