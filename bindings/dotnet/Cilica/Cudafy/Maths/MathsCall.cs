using Cilica;
using Cudafy.Host;

namespace Cudafy.Maths;

/// <summary>What the maths libraries share: their kind of error, and their way to name a part of an array.</summary>
internal static class MathsCall
{
    public static void Guard(Action call)
    {
        try
        {
            call();
        }
        catch (Exception error) when (Errors.NeedsConversion(error))
        {
            throw new CudafyMathException(error.Message, error);
        }
    }

    /// <summary>A device array's elements from one on, in one dimension: so many, or else all the rest.</summary>
    public static DeviceMemory Part(Array devArray, long start, long count = 0)
    {
        DeviceMemory memory = GPGPU.MemoryOf(devArray);
        if (start < 0 || count < 0 || count > memory.Shape.Count - start)
            throw new CudafyMathException($"The array has {memory.Shape.Count} elements, and not {start} + {count}.");
        var shape = new Shape(count != 0 ? count : memory.Shape.Count - start);
        return memory.View(memory.Layout, shape, start * memory.Layout.Size);
    }
}
