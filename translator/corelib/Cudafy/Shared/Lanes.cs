// The files of this folder are plain arithmetic, and are compiled into Cilica.dll too, for the host.
namespace Cudafy.SIMDFunctions;

/// <summary>Applies one operation to each lane of two words. In a kernel, the choices fold away.</summary>
internal static class Lanes
{
    public enum Operation
    {
        Abs, Negate, Add, Subtract, Distance, TotalDistance, Average, HalfSum, Max, Min,
        Equal, NotEqual, AtLeast, Above, AtMost, Below,
    }

    public enum Mode { Unsigned, Signed, UnsignedSaturated, SignedSaturated }

    public static uint Map(int lanes, Operation operation, Mode mode, uint a, uint b)
    {
        int bits = 32 / lanes, mask = (1 << bits) - 1;
        int lowest = mode is Mode.Signed or Mode.SignedSaturated ? -(1 << (bits - 1)) : 0, highest = lowest + mask;
        uint result = 0;
        for (int shift = 0; shift < 32; shift += bits)
        {
            int value = Apply(operation, Lane(a >> shift, mask, lowest), Lane(b >> shift, mask, lowest));
            if (mode is Mode.UnsignedSaturated or Mode.SignedSaturated)
                value = value < lowest ? lowest : value > highest ? highest : value;
            result += operation == Operation.TotalDistance ? (uint)value : (uint)(value & mask) << shift;
        }
        return result;
    }

    private static int Lane(uint word, int mask, int lowest) => (((int)word - lowest) & mask) + lowest;

    private static int Apply(Operation operation, int a, int b) => operation switch
    {
        Operation.Abs => a < 0 ? -a : a,
        Operation.Negate => -a,
        Operation.Add => a + b,
        Operation.Subtract => a - b,
        Operation.Distance or Operation.TotalDistance => a < b ? b - a : a - b,
        Operation.Average => (a + b + (a + b < 0 ? 0 : 1)) >> 1,
        Operation.HalfSum => (a + b) >> 1,
        Operation.Max => a > b ? a : b,
        Operation.Min => a < b ? a : b,
        Operation.Equal => a == b ? 1 : 0,
        Operation.NotEqual => a != b ? 1 : 0,
        Operation.AtLeast => a >= b ? 1 : 0,
        Operation.Above => a > b ? 1 : 0,
        Operation.AtMost => a <= b ? 1 : 0,
        _ => a < b ? 1 : 0,
    };
}
