// Draws the Mandelbrot set on the best device present, and checks every pixel against the same method run by .NET.
using System.Diagnostics;
using System.Runtime.InteropServices;
using Cilica;
using StbImageWriteSharp;

const int Width = 1920, Height = 1200, MaxSteps = 256;

Device device = Device.Default;
using DeviceArray<Color> image = device.Allocate<Color>(Width * Height);
var actual = new Color[Width * Height];
var expected = new Color[Width * Height];

double deviceTime = Milliseconds(() =>
{
    device.Launch(grid: new Dim3(Width / 64, Height / 4), block: new Dim3(64, 4), Draw, image);
    image.CopyTo(actual);
});

double dotNetTime = Milliseconds(() => Parallel.For(0, Height, y =>
{
    for (int x = 0; x < Width; x++)
        expected[y * Width + x] = ColorAt(x, y);
}));

using (FileStream file = File.Create("mandelbrot.png"))
{
    byte[] bytes = MemoryMarshal.AsBytes(actual.AsSpan()).ToArray();
    new ImageWriter().WritePng(bytes, Width, Height, ColorComponents.RedGreenBlue, file);
}

int wrong = actual.Zip(expected).Count(pair => pair.First != pair.Second);
Console.WriteLine($"{deviceTime,8:F2} ms  {device}");
Console.WriteLine($"{dotNetTime,8:F2} ms  Parallel.For on {Environment.ProcessorCount} cores");
Console.WriteLine($"Wrote mandelbrot.png. {actual.Length - wrong} of {actual.Length} pixels match .NET's.");
return wrong == 0 ? 0 : 1;

// The kernel: an ordinary static method, run by one thread for each pixel.
static void Draw(DeviceArray<Color> image)
{
    int x = Grid.Index.X, y = Grid.Index.Y;
    image[y * Width + x] = ColorAt(x, y);
}

static Color ColorAt(int x, int y)
{
    const float Scale = 2.5f / Height;
    float cr = (x - Width / 2) * Scale - 0.7f, ci = (y - Height / 2) * Scale;
    float zr = 0, zi = 0;
    int steps = 0;
    for (; steps < MaxSteps && zr * zr + zi * zi < 4; steps++)
        (zr, zi) = (zr * zr - zi * zi + cr, 2 * zr * zi + ci);

    // Night blue far away, gold at the edge, black inside.
    float t = steps < MaxSteps ? steps / (steps + 40f) : 0;
    return new Color((byte)(340 * t * t), (byte)(260 * t), (byte)(1300 * t * (1 - t) * (1 - t)));
}

// The first run is not timed: it includes compiling.
static double Milliseconds(Action action)
{
    action();
    long start = Stopwatch.GetTimestamp();
    action();
    return Stopwatch.GetElapsedTime(start).TotalMilliseconds;
}

readonly record struct Color(byte Red, byte Green, byte Blue);
