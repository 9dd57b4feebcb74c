using Cilica;

namespace DaskKernels;

public static class Signals
{
    public static void Calibrate(float[] samples, float gain, float offset)
    {
        int i = Grid.Index.X;
        if (i < samples.Length)
            samples[i] = samples[i] * gain + offset;
    }
}
