// The demo's picture, in C# that every compiler since Visual Studio 2015 takes. Usage: [STEPS]
using System;
using Cilica;

static class Mandelbrot
{
    const int Width = 1920, Height = 1200;

    static int Main(string[] args)
    {
        int most = args.Length == 0 ? 256 : int.Parse(args[0]);
        var actual = new int[Width * Height];
        Device device = Device.Default;
        using (DeviceArray<int> image = device.Allocate<int>(actual.Length))
        {
            device.For(image.Length, i => image[i] = Steps(i, most));
            image.CopyTo(actual);
        }

        int wrong = 0;
        for (int i = 0; i < actual.Length; i += 97)
            wrong += actual[i] == Steps(i, most) ? 0 : 1;
        Console.WriteLine("{0} pixels differ on {1}", wrong, device);
        return wrong == 0 ? 0 : 1;
    }

    static int Steps(int pixel, int most)
    {
        double cr = (pixel % Width - 1296) / 480.0, ci = (pixel / Width - 600) / 480.0, zr = 0, zi = 0;
        int steps = 0;
        for (; steps < most && zr * zr + zi * zi < 4; steps++)
        {
            double next = zr * zr - zi * zi + cr;
            zi = 2 * zr * zi + ci;
            zr = next;
        }
        return steps;
    }
}
