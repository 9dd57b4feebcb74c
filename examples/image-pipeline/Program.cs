// Rescues a dim, noisy picture: blurs it through an FFT, spreads its histogram out, and finds its edges.
using System.Numerics;
using Cilica;
using StbImageWriteSharp;

const int Side = 256, Levels = 256;

Device device = Device.Default;
using DeviceArray2D<float> image = device.Allocate<float>(Side, Side), edges = device.Allocate<float>(Side, Side);
using DeviceArray2D<byte> sheet = device.Allocate<byte>(Side, 4 * Side);
DeviceArray<float> pixels = image.Flatten();

void Show(int panel, DeviceArray2D<float> stage) =>
    device.For(Side, Side, (y, x) => sheet[y, panel * Side + x] = (byte)Math.Clamp(255 * stage[y, x], 0, 255));

pixels.FillNormal(seed: 1, mean: 0, deviation: 0.04f);
device.For(Side, Side, (y, x) => image[y, x] += Scene(x, y));
Show(0, image);

// A Gaussian blur is a product in the spectrum.
using (DeviceArray2D<Vector2> spectrum = device.Allocate<Vector2>(Side, Side / 2 + 1))
{
    Fourier.Forward(image, spectrum);
    device.For(Side, Side / 2 + 1, (v, u) =>
        spectrum[v, u] *= MathF.Exp(-0.002f * new Vector2(u, Math.Min(v, Side - v)).LengthSquared()));
    Fourier.Inverse(spectrum, image);
}
Show(1, image);

// Each pixel becomes the share of all pixels that are no brighter.
float darkest = pixels.Min(), scale = (Levels - 1) / (pixels.Max() - darkest);
using DeviceArray<long> counts = pixels.Histogram(Levels, value => (int)((value - darkest) * scale));
using DeviceArray<long> ranks = counts.InclusiveScan();
device.For(Side, Side, (y, x) => edges[y, x] = ranks[(int)((image[y, x] - darkest) * scale)] / (float)(Side * Side));
Show(2, edges);

edges.Clear();
device.For(Side - 2, Side - 2, (y, x) => edges[y + 1, x + 1] =
    scale / 80 * new Vector2(image[y + 1, x + 2] - image[y + 1, x], image[y + 2, x + 1] - image[y, x + 1]).Length());
Show(3, edges);

using (FileStream file = File.Create("image-pipeline.png"))
    new ImageWriter().WritePng(sheet.Flatten().ToArray(), 4 * Side, Side, ColorComponents.Grey, file);

long strongest = edges.Flatten().ArgMax();
int column = (int)(strongest % Side), row = (int)(strongest / Side);
Console.WriteLine($"Wrote image-pipeline.png on {device}, with FFTs by {device.LastMathLibrary}.");
Console.WriteLine($"The strongest edge is at ({column}, {row}).");
return Scene(column - 3, row) != Scene(column + 3, row) || Scene(column, row - 3) != Scene(column, row + 3) ? 0 : 1;

// A ring and a square, barely brighter than their ground.
static float Scene(int x, int y)
{
    float radius = new Vector2(x - 100, y - 105).Length();
    bool isInSquare = Math.Max(Math.Abs(x - 165), Math.Abs(y - 165)) < 50;
    return 0.25f + (radius is > 40 and < 70 ? 0.07f : 0) + (isInSquare ? 0.05f : 0);
}
