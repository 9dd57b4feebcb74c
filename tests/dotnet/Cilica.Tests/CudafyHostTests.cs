using Cudafy;
using Cudafy.Atomics;
using Cudafy.Host;
using Cudafy.Translator;

namespace Cilica.Tests;

public sealed class CudafyHostTests
{
    [Cudafy]
    private static readonly int[] Weights = [1, 2, 3];

    [Theory, EveryDevice]
    public void LaunchesByNameAndDynamically(Device device)
    {
        using GPGPU gpu = Load(device);
        float[] values = [1, 2, 3];
        float[] onDevice = gpu.CopyToDevice(values);
        Assert.Empty(onDevice);

        gpu.Launch(2, 2, "Scale", onDevice, 3);
        gpu.Launch(new dim3([3L]), 1).Scale(onDevice, 0.5);
        gpu.Launch().Scale(onDevice, 10f);
        gpu.CopyFromDevice(onDevice, values);
        Assert.Equal([15f, 3f, 4.5f], values);
    }

    [Theory, EveryDevice]
    public void VisualBasicLaunchesLateBoundInAnyCase(Device device)
    {
        using GPGPU gpu = device.OpenAsCudafy();
        int[] values = [1, -2];
        VisualBasicUser.Programs.NegateLateBound(gpu, values);
        Assert.Equal([-1, 2], values);
    }

    [Theory, EveryDevice]
    public void ArraysHaveRanksAndDeviceLengths(Device device)
    {
        using GPGPU gpu = Load(device);
        int[,] plane = gpu.CopyToDevice(new[,] { { 1, 2, 3 }, { 4, 5, 6 } });
        int[,,] cube = gpu.Allocate<int>(1, 3, 2);
        gpu.Launch(1, new dim3(4, 4)).Transpose(plane, cube);

        var result = new int[1, 3, 2];
        gpu.CopyFromDevice(cube, result);
        Assert.Equal([1, 4, 2, 5, 3, 6], result.Cast<int>());
    }

    [Theory, EveryDevice]
    public void BlocksShareMemoryAndAddAtomically(Device device)
    {
        using GPGPU gpu = Load(device);
        int[] total = gpu.Allocate<int>();
        gpu.Launch(4, 64).Sum(gpu.CopyToDevice(Enumerable.Range(1, 256).ToArray()), total);
        gpu.CopyFromDevice(total, out int sum);
        Assert.Equal(256 * 257 / 2, sum);
    }

    [Theory, EveryDevice]
    public void EitherSideOfACopyMayBeLarger(Device device)
    {
        using GPGPU gpu = device.OpenAsCudafy();
        int[] onDevice = gpu.Allocate<int>(3), longer = [9, 9, 9, 9], shorter = [9];
        gpu.CopyToDevice([1, 2, 3, 4], onDevice);
        gpu.CopyToDevice([7, 8], 1, onDevice, 2, 1);
        gpu.CopyFromDevice(onDevice, longer);
        gpu.CopyFromDevice(onDevice, shorter);
        Assert.Equal([1, 2, 8, 9], longer);
        Assert.Equal([1], shorter);
    }

    [Theory, EveryDevice]
    public void ConstantMemoryReplacesTheFieldOnOneDevice(Device device)
    {
        int[] Read(GPGPU gpu)
        {
            var seen = new int[3];
            gpu.Launch(1, 3, "ReadWeights", seen);
            return seen;
        }

        using (GPGPU gpu = Load(device))
        {
            Assert.Equal([1, 2, 3], Read(gpu));
            gpu.CopyToConstantMemory([50], 0, Weights, 1, 1);
            Assert.Equal([1, 50, 3], Read(gpu));
            gpu.CopyToConstantMemory([7, 8, 9], Weights);
            gpu.FreeAll();
            gpu.LoadModule(CudafyTranslator.Cudafy());
            Assert.Equal([7, 8, 9], Read(gpu));
            Refused("not constant memory", () => gpu.CopyToConstantMemory([1], new int[3]));
        }
        using (GPGPU gpu = Load(device))
            Assert.Equal([1, 2, 3], Read(gpu));
    }

    [Theory, EveryDevice]
    public void LoadingUnloadsOtherModulesUnlessAskedNotTo(Device device)
    {
        using GPGPU gpu = Load(device);
        CudafyModule other = CudafyTranslator.Cudafy(typeof(VisualBasicUser.Programs));
        gpu.LoadModule(other, unload: false);
        Assert.Contains("Scale", gpu.GetFunctionNames());
        Refused("already loaded", () => gpu.LoadModule(other, unload: false));
        gpu.LoadModule(other);
        Assert.Equal(["Negate"], gpu.GetFunctionNames());
    }

    [Theory, EveryDevice]
    public void ThereIsOneObjectForADeviceUntilItIsDisposed(Device device)
    {
        GPGPU first = device.OpenAsCudafy();
        Assert.Same(first, device.OpenAsCudafy());
        Assert.Equal(device.Name, first.GetDeviceProperties().Name);
        first.Dispose();
        Refused("disposed", () => first.Allocate<int>(1));
        using GPGPU second = device.OpenAsCudafy();
        Assert.NotSame(first, second);
    }

    [Theory, EveryDevice]
    public void MistakesAreNamedAndTheDeviceGoesOn(Device device)
    {
        using GPGPU gpu = device.OpenAsCudafy();
        Refused("LoadModule", () => gpu.Launch(1, 1, "Scale"));
        gpu.LoadModule(CudafyTranslator.Cudafy());
        float[] good = gpu.CopyToDevice([2f]), freed = gpu.Allocate<float>(1);
        gpu.Free(freed);

        Refused("Transpose", () => gpu.Launch(1, 1).scale(good, 1f));
        Refused("2 arguments", () => gpu.Launch(1, 1, "Scale", good));
        Refused("null", () => gpu.Launch(1, 1, "Scale", null!, 1f));
        Refused("values", () => gpu.Launch(1, 1, "Scale", gpu.Allocate<double>(1), 1f));
        Refused("without names", () => gpu.Launch(1, 1).Scale(factor: 1f, values: good));
        Refused("100000", () => gpu.Launch(1, 100_000, "Scale", good, 1f));
        Refused("freed", () => gpu.Launch(1, 1, "Scale", freed, 1f));
        Refused("freed", () => gpu.Free(freed));
        Refused("freed", () => gpu.CopyFromDevice(freed, new float[1]));
        Refused("not a device array", () => gpu.CopyFromDevice(new float[1], good));
        Refused("host array", () => gpu.CopyFromDevice(good, good));
        Refused("does not fit", () => gpu.CopyFromDevice(good, 0, new float[2], 0, 2));
        Refused("negative", () => gpu.Allocate<int>(2, -1));
        Assert.IsType<KernelFaultException>(
            Assert.Throws<CudafyHostException>(() => gpu.Launch(1, 4, "ReadWeights", new int[4])).InnerException);

        gpu.Launch(1, 1, "Scale", good, 4f);
        gpu.CopyFromDevice(good, out float result);
        Assert.Equal(8f, result);
    }

    private static void Refused(string cause, Action call) =>
        Assert.Contains(cause, Assert.Throws<CudafyHostException>(call).Message);

    private static GPGPU Load(Device device)
    {
        GPGPU gpu = device.OpenAsCudafy();
        gpu.LoadModule(CudafyTranslator.Cudafy());
        return gpu;
    }

    [Cudafy]
    private static void Scale(GThread thread, float[] values, float factor)
    {
        int i = thread.blockIdx.x * thread.blockDim.x + thread.threadIdx.x;
        if (i < values.Length)
            values[i] *= factor;
    }

    [Cudafy]
    private static void Transpose(int[,] plane, GThread thread, int[,,] cube)
    {
        int row = thread.threadIdx.y, column = thread.threadIdx.x;
        if (row < plane.GetLength(0) && column < plane.GetLength(1))
            cube[0, column, row] = plane[row, column];
    }

    [Cudafy]
    private static void Sum(GThread thread, int[] values, int[] total)
    {
        int[] partial = thread.AllocateShared<int>("partial", 64);
        int i = thread.threadIdx.x;
        partial[i] = values[thread.get_global_id(0)];
        for (int half = 32; half > 0; half /= 2)
        {
            thread.SyncThreads();
            if (i < half)
                partial[i] += partial[i + half];
        }
        if (i == 0)
            thread.atomicAdd(ref total[0], partial[0]);
    }

    [Cudafy]
    private static void ReadWeights(GThread thread, int[] seen) =>
        seen[thread.threadIdx.x] = Weights[thread.threadIdx.x];
}
