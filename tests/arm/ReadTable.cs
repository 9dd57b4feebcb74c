// Runs the kernel of Table.cs from a module file.
using Cudafy;
using Cudafy.Host;

GPGPU gpu = CudafyHost.GetDevice(CudafyModes.Target, CudafyModes.DeviceId);
gpu.LoadModule(CudafyModule.Deserialize(args[0]));
var values = new int[4];
gpu.Launch(1, values.Length, "Read", values);
Console.WriteLine(string.Join(" ", values));
