using Cilica;

namespace Cudafy.Host;

/// <summary>The memory that a device array stands for. Copies and launches take it in place of the array.</summary>
public class DevicePtrEx : IDeviceArray
{
    internal DevicePtrEx(DeviceMemory memory) => Memory = memory;

    /// <summary>The length of the first dimension.</summary>
    public int XSize => (int)Memory.Shape.Length0;

    /// <summary>The length of the second dimension, or 1.</summary>
    public int YSize => (int)Memory.Shape.Length1;

    /// <summary>The length of the third dimension, or 1.</summary>
    public int ZSize => (int)Memory.Shape.Length2;

    /// <summary>The rank.</summary>
    public int Dimensions => Memory.Shape.Rank;

    /// <summary>The number of elements.</summary>
    public int TotalSize => Memory.Shape.Count <= int.MaxValue
        ? (int)Memory.Shape.Count
        : throw new CudafyHostException("The array has more elements than an int holds. Multiply its dimensions.");

    /// <summary>Where a view starts in its allocation, in its own elements.</summary>
    public int Offset => (int)(Memory.ByteOffset / Memory.Layout.Size);

    /// <summary>Whether this is a view.</summary>
    public bool CreatedFromCast => Memory.IsView;

    /// <summary>Whether the memory has been freed.</summary>
    public bool Disposed => Memory.IsFreed;

    /// <summary>Refused: device addresses are not handed out.</summary>
    public IntPtr Pointer => throw new CudafyHostException(
        "Device addresses are not handed out. Pass the array or its DevicePtrEx, or use Cast for a part of it.");

    internal DeviceMemory Memory { get; }

    DeviceMemory IDeviceArray.Memory => Memory;

    /// <summary>The length of each dimension.</summary>
    public int[] GetDimensions() => [.. new[] { XSize, YSize, ZSize }.Take(Dimensions)];

    /// <summary>The position of an element in row-major order.</summary>
    public int GetOffset1D(int x, int y = 0, int z = 0) => (x * YSize + y) * ZSize + z;
}
