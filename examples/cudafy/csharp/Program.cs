// Three CUDAfy programs for .NET Framework 4.5. Run them with: mono CudafyCSharp.exe
// They ask for CUDA, as most such programs do. Set CILICA_DEVICE=cpu or opencl to run them without an NVIDIA GPU.
using Cudafy;
using Cudafy.Host;

try
{
    CountDevices.Run();
    return NoToolkit.Run() & NestedStructs.Run() ? 0 : 1;
}
catch (CudafyException error)
{
    Console.Error.WriteLine(error.Message);
    return 1;
}
finally
{
    CudafyHost.ClearDevices();
}
