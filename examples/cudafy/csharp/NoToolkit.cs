using Cudafy;
using Cudafy.Host;
using Cudafy.Translator;

/// <summary>Translates with no compiler, SDK or toolkit. The path, platform and architecture are only hints.</summary>
internal static class NoToolkit
{
    public static bool Run()
    {
        CompileProperties settings = CompilerHelper.Create(ePlatform.x86, eArchitecture.sm_13);
        settings.CompilerPath = @"C:\Not installed\nvcc.exe";

        GPGPU gpu = CudafyHost.GetDevice(CudafyModes.Target, CudafyModes.DeviceId);
        gpu.LoadModule(CudafyTranslator.Cudafy(settings, typeof(NoToolkit)));

        var cubes = new int[5];
        int[] onDevice = gpu.Allocate(cubes);
        gpu.Launch(1, cubes.Length, Cube, onDevice);
        gpu.CopyFromDevice(onDevice, cubes);
        gpu.Free(onDevice);

        Console.WriteLine($"Cubes: {string.Join(" ", cubes)}");
        return cubes.SequenceEqual([0, 1, 8, 27, 64]);
    }

    [Cudafy]
    private static void Cube(GThread thread, int[] cubes)
    {
        int i = thread.threadIdx.x;
        cubes[i] = i * i * i;
    }
}
