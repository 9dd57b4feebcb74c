using System.Diagnostics;
using System.Runtime.InteropServices;
using System.Text;
using Cilica.Interop;
using static Cilica.Interop.Abi;

namespace Cilica.Benchmarks;

/// <summary>
/// Peers/kernels.cl, as an OpenCL driver or nvcc compiles it. The C interface hands it to the driver untouched.
/// </summary>
internal sealed unsafe class HandWritten : IEntrant
{
    private static readonly string SourcePath = Path.Combine(AppContext.BaseDirectory, "Peers", "kernels.cl");

    private readonly ulong device, stream, module;
    private readonly int[] otherBlocks;

    private HandWritten(string name, Device on, cilica_language language, string source, params int[] otherBlocks)
    {
        Name = name;
        this.otherBlocks = otherBlocks;
        cilica_device_kind kind = on.Kind == DeviceKind.Cuda
            ? cilica_device_kind.CILICA_DEVICE_CUDA
            : cilica_device_kind.CILICA_DEVICE_OPENCL;
        ulong handle;
        Check(cilica_device_open(kind, (uint)on.Index, &handle));
        device = handle;
        Check(cilica_device_get_stream(device, &handle));
        stream = handle;
        fixed (byte* text = Encoding.UTF8.GetBytes(source + '\0'))
            Check(cilica_module_create_from_source(language, text, &handle));
        module = handle;
    }

    public string Name { get; }

    /// <summary>On the CPU, a larger block spares PoCL some of its work for each.</summary>
    public static HandWritten OnPocl()
    {
        Device device = Device.OfKind(DeviceKind.OpenCL)
            .FirstOrDefault(each => each.Properties is { Platform: "Portable Computing Language", IsGpu: false })
            ?? throw new InvalidOperationException("it is not installed, or CILICA_DEVICE hides it");
        return new("PoCL", device, cilica_language.CILICA_LANGUAGE_OPENCL_C, File.ReadAllText(SourcePath), 4096);
    }

    public static HandWritten OnOpenCL(Device device) =>
        new("OpenCL C", device, cilica_language.CILICA_LANGUAGE_OPENCL_C, File.ReadAllText(SourcePath));

    public static HandWritten OnNvcc(Device device)
    {
        Version version = device.Properties.Version;
        string[] arguments = ["-O3", $"-arch=sm_{version.Major}{version.Minor}", "-ptx", "-x", "cu", SourcePath];
        string output = Path.GetTempFileName();
        try
        {
            string program = Path.Combine(Toolkit.Folder, "bin", "nvcc");
            using Process nvcc = Process.Start(program, [.. arguments, "-o", output]);
            nvcc.WaitForExit();
            return nvcc.ExitCode == 0
                ? new("nvcc", device, cilica_language.CILICA_LANGUAGE_PTX, File.ReadAllText(output))
                : throw new InvalidOperationException($"it ended with status {nvcc.ExitCode}");
        }
        finally
        {
            File.Delete(output);
        }
    }

    public IEnumerable<Contender> Enter(Workload workload, Problem problem)
    {
        ulong kernel;
        fixed (byte* name = Encoding.UTF8.GetBytes(workload.Name + '\0'))
            Check(cilica_kernel_create(module, name, &kernel));
        ulong found = kernel;

        Contender With(Dim3 grid, Dim3 block) => new(
            Name, Trial.Of(problem, Store, arguments => Bind(found, grid, block, arguments)),
            () => Check(cilica_stream_synchronize(stream)));

        IEnumerable<int> blocks = otherBlocks.Where(block => problem.TakesAnyBlock && problem.Elements.X >= 16 * block);
        return [With(problem.Grid, problem.Block), .. blocks.Select(block => With(problem.GridOf(block), block))];
    }

    private static void Check(cilica_status status)
    {
        if (status != cilica_status.CILICA_OK)
            throw new InvalidOperationException(Marshal.PtrToStringUTF8((nint)cilica_last_error()));
    }

    private static cilica_type TypeOf(Type type) => Type.GetTypeCode(type) switch
    {
        TypeCode.Byte => cilica_type.CILICA_TYPE_UINT8,
        TypeCode.Int32 => cilica_type.CILICA_TYPE_INT32,
        TypeCode.Int64 => cilica_type.CILICA_TYPE_INT64,
        TypeCode.Single => cilica_type.CILICA_TYPE_FLOAT32,
        TypeCode.Double => cilica_type.CILICA_TYPE_FLOAT64,
        _ => cilica_type.CILICA_TYPE_STRUCT,
    };

    private static cilica_dim3 ToNative(Dim3 size) => new() { x = (uint)size.X, y = (uint)size.Y, z = (uint)size.Z };

    private Stored Store(Array values)
    {
        ulong size = (ulong)Data.BytesOf(values).Length, created;
        Check(cilica_buffer_create(device, size, 0, &created));
        ulong buffer = created;

        void Write()
        {
            fixed (byte* bytes = Data.BytesOf(values))
                Check(cilica_buffer_write(stream, buffer, 0, bytes, size));
        }

        Array Read()
        {
            Array result = Data.Like(values);
            fixed (byte* bytes = Data.BytesOf(result))
                Check(cilica_buffer_read(stream, buffer, 0, bytes, size));
            return result;
        }

        Write();
        var argument = new cilica_argument
        {
            type = TypeOf(Data.ElementOf(values)),
            size = (uint)Marshal.SizeOf(Data.ElementOf(values)),
            rank = 1,
            buffer = buffer,
            length0 = (ulong)values.Length,
        };
        return new(argument, Write, Read, () => Check(cilica_release(buffer)));
    }

    private Action Bind(ulong kernel, Dim3 grid, Dim3 block, object[] arguments)
    {
        long[] numbers = GC.AllocateArray<long>(arguments.Length, pinned: true);
        cilica_argument Number(object value, int index)
        {
            nint place = Marshal.UnsafeAddrOfPinnedArrayElement(numbers, index);
            Marshal.StructureToPtr(value, place, fDeleteOld: false);
            return new() { type = TypeOf(value.GetType()), data = (void*)place };
        }

        cilica_argument[] native = [.. arguments.Select((value, i) => value as cilica_argument? ?? Number(value, i))];
        return () =>
        {
            fixed (cilica_argument* first = native)
            {
                var launch = new cilica_launch_descriptor
                {
                    struct_size = (uint)sizeof(cilica_launch_descriptor),
                    grid = ToNative(grid),
                    block = ToNative(block),
                    argument_count = (uint)native.Length,
                    arguments = first,
                };
                Check(cilica_launch(stream, kernel, &launch));
            }
            GC.KeepAlive(numbers);
        };
    }
}
