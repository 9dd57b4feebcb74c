using Cudafy;
using Cudafy.Host;
using Cudafy.Translator;
using Cudafy.Types;

namespace Cilica.Tests;

public sealed class CudafyMemoryTests
{
    [Cudafy]
    private static readonly int[] Steps = new int[2];

    [Theory, EveryDevice]
    public void ViewsShareMemoryAndEndWithIt(Device device)
    {
        using GPGPU gpu = Load(device);
        int[] whole = gpu.CopyToDevice([0, 1, 2, 3, 4, 5, 6, 7]);
        int[,] plane = gpu.Cast(2, whole, 2, 3);
        int[] tail = gpu.Cast(4, plane, 2);
        gpu.Launch(1, 2).Double(tail);
        Assert.Equal(14, gpu.GetValue(plane, 1, 2));
        Assert.Equal(12, gpu.GetValue(gpu.Cast(whole, 2, 2, 2), 1, 1, 0));
        Assert.Equal([2, 3], gpu.GetDeviceMemory(plane).GetDimensions());

        ComplexF[] numbers = gpu.CopyToDevice([new ComplexF(1, 2), new ComplexF(3, 4)]);
        Assert.Equal([3f, 4f], Read(gpu, gpu.Cast<ComplexF, float>(1, numbers, 2)));
        Assert.Throws<CudafyHostException>(() => gpu.Cast(1, whole, 8));
        Assert.Throws<CudafyHostException>(() => gpu.Cast(-1, plane, 1));
        Assert.Throws<CudafyHostException>(() => gpu.GetValue(plane, 0, 3));

        gpu.Free(tail);
        Assert.Equal([0, 1, 2, 3, 4, 5, 12, 14], Read(gpu, whole));
        gpu.Free(whole);
        Assert.False(gpu.IsOnGPU(plane));
        Assert.Null(gpu.TryGetDeviceMemory(plane));
        Assert.Throws<CudafyHostException>(() => gpu.GetValue(plane, 0, 0));
        Assert.True(gpu.IsOnGPU(numbers));
    }

    [Theory, EveryDevice]
    public void RangesAreZeroedAndCopiedOnTheDevice(Device device)
    {
        using GPGPU gpu = device.OpenAsCudafy();
        int[] first = gpu.CopyToDevice([1, 2, 3, 4, 5]), second = gpu.Allocate<int>(6);
        gpu.CopyOnDevice(first, second);
        gpu.Set(first, 1, 2);
        gpu.Set(first, 4, 0);
        Assert.Equal([1, 0, 0, 4, 0], Read(gpu, first));

        gpu.CopyOnDeviceAsync(second, 0, second, 1, 4, streamId: 3);
        gpu.CopyOnDevice<int>(gpu.GetDeviceMemory(first), 3, gpu.GetDeviceMemory(second), 5, 1);
        Assert.Equal([1, 1, 2, 3, 4, 4], Read(gpu, second));
        gpu.Set(second);
        Assert.Equal(new int[6], Read(gpu, second));
        Assert.Throws<CudafyHostException>(() => gpu.CopyOnDevice(first, 1, second, 0, 5));
    }

    [Theory, EveryDevice]
    public void PinnedMemoryMovesOnStreams(Device device)
    {
        using GPGPU gpu = Load(device);
        IntPtr input = gpu.HostAllocate<int>(2, 3), output = gpu.HostAllocate<int>(6);
        input.Write(new[,] { { 1, 2, 3 }, { 4, 5, 0 } });
        input.Set(5, 6);
        for (int stream = 1; stream <= 2; stream++)
        {
            int[] part = gpu.Allocate<int>(3);
            gpu.CopyToDeviceAsync(input.AddOffset<int>(3 * (stream - 1)), 0, part, 0, 3, stream);
            gpu.LaunchAsync(1, 3, stream, "Double", part);
            gpu.CopyFromDeviceAsync(part, 0, output, 3 * (stream - 1), 3, stream);
        }
        gpu.SynchronizeStream(1);
        gpu.DestroyStreams();

        var result = new int[7];
        output.Read(result, dstOffset: 1);
        Assert.Equal([0, 2, 4, 6, 8, 10, 12], result);
        Assert.Throws<CudafyHostException>(() => output.Read(result));
        Assert.Throws<CudafyHostException>(() => output.AddOffset<int>(5).Set(1, 0));
        Assert.Throws<CudafyHostException>(() => gpu.CopyFromDevice(gpu.Allocate<int>(9), 0, output, 4, 3));
        gpu.HostFree(input);
        Assert.Throws<CudafyHostException>(() => gpu.HostFree(input));
    }

    [Theory, EveryDevice]
    public unsafe void AsyncCopiesTakeAnyHostMemory(Device device)
    {
        using GPGPU gpu = Load(device);
        int* own = stackalloc[] { 10, 20 };
        int[] onDevice = gpu.Allocate<int>(2), result = new int[2];
        IntPtr staging = gpu.HostAllocate<int>(2);
        gpu.EnableSmartCopy();
        gpu.CopyToDeviceAsync([1, 2], 0, onDevice, 0, 2, 1, staging);
        gpu.CopyToConstantMemoryAsync((IntPtr)own, 0, Steps, 0, 2, 1);
        gpu.Launch(1, 2, 1).Step(onDevice);
        gpu.CopyFromDeviceAsync(onDevice, 0, result, 0, 2, 1, staging);
        gpu.SynchronizeStream(1);
        Assert.Equal([11, 22], result);
    }

    [Theory, EveryDevice]
    public void PeersOfAnyKindExchangeArrays(Device device)
    {
        using GPGPU gpu = device.OpenAsCudafy(), peer = new EmulatedGPU(1);
        int[] here = gpu.CopyToDevice([1, 2, 3]), there = peer.Allocate<int>(3);
        gpu.CopyDeviceToDevice(here, 1, peer, there, 0, 2);
        peer.CopyDeviceToDeviceAsync(there, 1, gpu, here, 0, 1, 2);
        Assert.Equal([2, 3, 0], Read(peer, there));
        Assert.Equal([3, 2, 3], Read(gpu, here));
        Assert.False(gpu.IsOnGPU(there));
    }

    [Fact]
    public void SizesAreThoseOfManagedMemory()
    {
        Assert.Equal([1, 2, 16], new[] { typeof(bool), typeof(char), typeof(ComplexD) }.Select(GPGPU.MSizeOf));
        Assert.Throws<CudafyHostException>(() => GPGPU.MSizeOf(typeof(string)));
    }

    private static T[] Read<T>(GPGPU gpu, T[] onDevice)
    {
        var result = new T[gpu.GetDeviceMemory(onDevice).TotalSize];
        gpu.CopyFromDevice(onDevice, result);
        return result;
    }

    private static GPGPU Load(Device device)
    {
        GPGPU gpu = device.OpenAsCudafy();
        gpu.LoadModule(CudafyTranslator.Cudafy(typeof(CudafyMemoryTests)));
        return gpu;
    }

    [Cudafy]
    private static void Double(GThread thread, int[] values) => values[thread.threadIdx.x] *= 2;

    [Cudafy]
    private static void Step(GThread thread, int[] values) => values[thread.threadIdx.x] += Steps[thread.threadIdx.x];
}
