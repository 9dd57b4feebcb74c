using ILGPU;
using ILGPU.Runtime;

namespace Cilica.Benchmarks;

/// <summary>Each way to copy, against the same way in ILGPU, or against Array.Copy.</summary>
internal static class Copies
{
    public const string Name = "copies";

    private static readonly string[] Ways =
        ["array in", "array out", "span in", "span out", "pinned in", "pinned out", "on device"];

    public static IEnumerable<Overhead> Run(Device device, IlgpuPeer? ilgpu) =>
    [
        .. Run(device, ilgpu, 1 << 8, "1 KB"),
        .. Run(device, ilgpu, 1 << 22, "16 MB"),
        .. device.Properties.IsGpu ? Run(device, ilgpu, 1 << 26, "256 MB") : [],
    ];

    private static Overhead[] Run(Device device, IlgpuPeer? ilgpu, int count, string size)
    {
        float[] data = [.. Enumerable.Range(1, count).Select(i => (float)i)];
        Contender[] ours =
            [.. OnCilica(device, data).Select((trial, i) => new Contender(Ways[i], trial, device.Synchronize))];
        Contender[] peers = ilgpu is null
            ? [new("Array.Copy", ToNewArray(count, host => Array.Copy(data, host, count)), () => { })]
            : [.. OnIlgpu(ilgpu.Accelerator, data)
                .Select(trial => new Contender(ilgpu.Name, trial, ilgpu.Accelerator.Synchronize))];

        double[] seconds = Overhead.CheckAndMeasure([.. ours, .. peers], data, warmUp: 0.05);
        return [.. Ways.Select((way, i) => new Overhead(
            $"copy {way} {size}", seconds[i], peers[0].Name, seconds[ours.Length + i % peers.Length]))];
    }

    private static Trial ToNewArray(int count, Action<float[]> copy, params IDisposable[] buffers)
    {
        var host = new float[count];
        return new(() => copy(host), () => host, buffers);
    }

    private static Trial[] OnCilica(Device device, float[] data)
    {
        DeviceArray<float> source = device.Upload(data);
        PinnedArray<float> from = device.AllocatePinned<float>(data.Length);
        PinnedArray<float> to = device.AllocatePinned<float>(data.Length);
        from.CopyFrom(data);

        Trial ToDevice(Action<DeviceArray<float>> copy)
        {
            DeviceArray<float> destination = device.Allocate<float>(data.Length);
            return new(() => copy(destination), destination.ToArray, destination);
        }

        return
        [
            ToDevice(destination => destination.CopyFrom(data)),
            ToNewArray(data.Length, host => source.CopyTo(host)),
            ToDevice(destination => destination.CopyFrom(data.AsSpan())),
            ToNewArray(data.Length, host => source.CopyTo(host.AsSpan())),
            ToDevice(destination => device.Copy(from, destination)),
            new(() => device.Copy(source, to), to.ToArray, source, from, to),
            ToDevice(source.CopyTo),
        ];
    }

    private static Trial[] OnIlgpu(Accelerator accelerator, float[] data)
    {
        AcceleratorStream stream = accelerator.DefaultStream;
        MemoryBuffer1D<float, Stride1D.Dense> buffer = accelerator.Allocate1D(data);
        ArrayView<float> source = buffer.View;
        PageLockedArray1D<float> from = accelerator.AllocatePageLocked1D<float>(data.Length);
        PageLockedArray1D<float> to = accelerator.AllocatePageLocked1D<float>(data.Length);
        data.CopyTo(from.Span);

        Trial ToDevice(Action<ArrayView<float>> copy)
        {
            MemoryBuffer1D<float, Stride1D.Dense> destination = accelerator.Allocate1D(new float[data.Length]);
            return new(() => copy(destination.View), destination.GetAsArray1D, destination);
        }

        return
        [
            ToDevice(destination => destination.CopyFromCPU(stream, data)),
            ToNewArray(data.Length, host => source.CopyToCPU(stream, host)),
            ToDevice(destination => destination.CopyFromCPU(stream, new ReadOnlySpan<float>(data))),
            ToNewArray(data.Length, host => source.CopyToCPU(stream, host.AsSpan())),
            ToDevice(destination => destination.CopyFromPageLockedAsync(stream, from)),
            new(() => source.CopyToPageLockedAsync(stream, to), () => to.Span.ToArray(), buffer, from, to),
            ToDevice(destination => source.CopyTo(stream, destination)),
        ];
    }
}
