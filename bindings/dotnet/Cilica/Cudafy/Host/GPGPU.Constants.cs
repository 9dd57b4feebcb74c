using System.Collections.Concurrent;
using System.Reflection;
using Cilica;

namespace Cudafy.Host;

public abstract partial class GPGPU
{
    private readonly ConcurrentDictionary<FieldInfo, DeviceMemory> constants = new();

    /// <summary>Sets what this device's kernels read from a marked static array. The field is unchanged.</summary>
    /// <remarks>Until the first such copy, kernels read the field's own elements, afresh at each launch.</remarks>
    /// <param name="hostArray">The elements. As many are copied as both arrays have.</param>
    /// <param name="devArray">The value of a static field marked [Cudafy] in a loaded module.</param>
    public void CopyToConstantMemory<T>(T[] hostArray, T[] devArray) =>
        Write(hostArray, ConstantOf<T>(devArray));

    /// <inheritdoc cref="CopyToConstantMemory{T}(T[], T[])"/>
    public void CopyToConstantMemory<T>(T[,] hostArray, T[,] devArray) =>
        Write(hostArray, ConstantOf<T>(devArray));

    /// <inheritdoc cref="CopyToConstantMemory{T}(T[], T[])"/>
    public void CopyToConstantMemory<T>(T[,,] hostArray, T[,,] devArray) =>
        Write(hostArray, ConstantOf<T>(devArray));

    /// <summary>Sets a range of what this device's kernels read from a marked static array.</summary>
    public void CopyToConstantMemory<T>(T[] hostArray, int hostOffset, T[] devArray, int devOffset, int count) =>
        Write(hostArray, hostOffset, ConstantOf<T>(devArray), devOffset, count, DefaultStream);

    /// <summary>As CopyToDeviceAsync, into a marked static array.</summary>
    public void CopyToConstantMemoryAsync<T>(
        IntPtr hostArray, int hostOffset, T[] devArray, int devOffset, int count, int streamId = 0) =>
        Upload(hostArray, hostOffset, ConstantOf<T>(devArray), devOffset, count, streamId);

    /// <summary>As CopyToDeviceAsync, into a marked static array.</summary>
    public void CopyToConstantMemoryAsync<T>(
        T[] hostArray, int hostOffset, T[] devArray, int devOffset, int count, int streamId = 0,
        IntPtr stagingPost = default) =>
        Write(hostArray, hostOffset, ConstantOf<T>(devArray), devOffset, count, streamId);

    private IEnumerable<FieldInfo> LoadedConstantFields() =>
        loaded.Modules.SelectMany(module => module.ConstantFields);

    private DeviceMemory ConstantOf<T>(Array value)
    {
        Errors.NotNull(value, "constant array");
        lock (gate)
        {
            FieldInfo field = LoadedConstantFields().FirstOrDefault(field => field.GetValue(null) == value)
                ?? throw new CudafyHostException(
                    "The destination is not constant memory. Pass a static array field that is marked [Cudafy], "
                    + "after loading the module of its type.");

            // The field may have been given an array of another shape since the last copy.
            if (constants.TryGetValue(field, out DeviceMemory? known) && known.Shape.Equals(Shape.Of(value)))
                return known;
            DeviceMemory copy = Errors.Guard(() => DeviceMemory.Upload(Device, Layout<T>.Instance, value));
            constants[field] = copy;
            known?.Dispose();
            return copy;
        }
    }

    private void FreeUnloadedConstants()
    {
        foreach (FieldInfo field in constants.Keys.Except(LoadedConstantFields()))
        {
            if (constants.TryRemove(field, out DeviceMemory? copy))
                copy.Dispose();
        }
    }
}
