using Cudafy;
using Cudafy.Host;
using Cudafy.Translator;

/// <summary>Counts the devices of each kind, and launches an empty kernel. A missing driver counts as none.</summary>
internal static class CountDevices
{
    public static void Run()
    {
        foreach (eGPUType type in new[] { eGPUType.Cuda, eGPUType.OpenCL, eGPUType.Emulator })
            Console.WriteLine($"{type}: {CudafyHost.GetDeviceCount(type)}");

        GPGPU gpu = CudafyHost.GetDevice(CudafyModes.Target, CudafyModes.DeviceId);
        gpu.LoadModule(CudafyTranslator.Cudafy());
        gpu.Launch().Nothing();
        gpu.Synchronize();
        Console.WriteLine($"An empty kernel ran on {gpu.GetDeviceProperties().Name}.");
    }

    [Cudafy]
    private static void Nothing() { }
}
