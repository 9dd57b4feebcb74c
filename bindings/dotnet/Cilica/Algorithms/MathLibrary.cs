using System.Reflection;

namespace Cilica;

/// <summary>The calls of the native library's BLAS and FFT. A null stream is the device's own.</summary>
internal static unsafe class MathLibrary
{
    /// <summary>BLAS's letter for a real number, or for a struct of two: s, d, c or z.</summary>
    public static char LetterOf(Type type)
    {
        if (type == typeof(float) || type == typeof(double))
            return type == typeof(float) ? 's' : 'd';
        FieldInfo[] parts = type.GetFields(BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic);
        Type? part = parts.Length == 2 && parts[0].FieldType == parts[1].FieldType ? parts[0].FieldType : null;
        if (part == typeof(float) || part == typeof(double))
            return part == typeof(float) ? 'c' : 'z';
        throw new ArgumentException($"{type.Name} is not Single, Double, or a struct of two that is a complex number.");
    }

    /// <summary>Each argument is a device array, a value, or a host array of one element that is written.</summary>
    public static void Blas(Device device, Launcher? stream, string routine, params object[] arguments)
    {
        // The largest value is rotm's five doubles.
        const int Words = 5;
        using var call = new NativeCall(device, stream);
        using var name = new Utf8List([routine]);
        call.Run(handle =>
        {
            cilica_argument* described = stackalloc cilica_argument[arguments.Length];
            ulong* values = stackalloc ulong[Words * arguments.Length];
            for (int i = 0; i < arguments.Length; i++)
            {
                if (arguments[i] is IDeviceArray array)
                {
                    described[i] = call.Array(array.Memory);
                    continue;
                }
                object value = (arguments[i] as Array)?.GetValue(0) ?? arguments[i];
                var layout = Layout.Of(value.GetType());
                layout.Unbox(value, values + (Words * i));
                described[i] = NativeCall.Value(layout, values + (Words * i));
            }

            byte* provider;
            cilica_status status = cilica_blas(handle, name.Items[0], described, (uint)arguments.Length, &provider);
            if (status != cilica_status.CILICA_OK)
                return status;
            device.LastMathLibrary = Utf8.Decode(provider);
            for (int i = 0; i < arguments.Length; i++)
            {
                if (arguments[i] is not Array cell)
                    continue;
                fixed (byte* data = &Layout.Of(cell.GetType().GetElementType()!).DataOf(cell))
                {
                    for (int at = 0; at < described[i].size; at++)
                        data[at] = ((byte*)described[i].data)[at];
                }
            }
            return status;
        });
    }

    public static void Fft(
        cilica_fft_descriptor how, int[] lengths, DeviceMemory input, DeviceMemory output, Launcher? stream)
    {
        if (lengths.Length is < 1 or > 3 || lengths.Any(length => length < 1))
            throw new ArgumentException("A transform has 1 to 3 lengths, each at least 1.");
        using var call = new NativeCall(input.Device, stream);
        call.Run(handle =>
        {
            cilica_argument from = call.Array(input), to = call.Array(output);
            cilica_fft_descriptor descriptor = how with
            {
                struct_size = (uint)sizeof(cilica_fft_descriptor),
                rank = (uint)lengths.Length,
                length0 = (uint)lengths[0],
                length1 = (uint)lengths.ElementAtOrDefault(1),
                length2 = (uint)lengths.ElementAtOrDefault(2),
                input = &from,
                output = &to,
            };
            byte* provider;
            cilica_status status = cilica_fft(handle, &descriptor, &provider);
            if (status == cilica_status.CILICA_OK)
                input.Device.LastMathLibrary = Utf8.Decode(provider);
            return status;
        });
    }
}
