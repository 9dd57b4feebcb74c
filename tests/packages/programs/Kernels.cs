using Cudafy;

public static class Kernels
{
    [Cudafy]
    public static void Saxpy(GThread thread, float a, float[] x, float[] y)
    {
        int i = thread.blockIdx.x * thread.blockDim.x + thread.threadIdx.x;
        if (i < y.Length)
            y[i] = Helpers.Scale(a, x[i]) + y[i];
    }
}
