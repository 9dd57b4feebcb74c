using System.Reflection;

namespace Cilica;

/// <summary>Gathers the arguments of one launch, and makes its one call into the native library.</summary>
/// <remarks>
/// Each thread reuses one of these, so that a launch allocates nothing. It is taken from the thread while in use, and
/// an exception simply leaves it to the collector.
/// </remarks>
internal sealed unsafe class PendingLaunch
{
    [ThreadStatic]
    private static PendingLaunch? spare;

    private cilica_argument[] arguments = new cilica_argument[16];
    private Source[] sources = new Source[16];
    private int count;

    // The bytes of the arguments that go by value, each starting on a word.
    private ulong[] values = new ulong[32];
    private int valueWords;

    private Device device = null!;
    private Kernel kernel = null!;

    public static PendingLaunch Begin(Device device, Kernel kernel)
    {
        PendingLaunch launch = spare ?? new PendingLaunch();
        spare = null;
        launch.device = device;
        launch.kernel = kernel;
        return launch;
    }

    /// <summary>Adds the next declared argument.</summary>
    public PendingLaunch Add<T>(T argument)
    {
        if (count == kernel.Parameters.Length)
            throw WrongCount("more");

        if (default(T) is not null)
            AddValue(argument);
        else if (argument is not null)
            AddObject(argument);
        else
            throw NullArgument();
        return this;
    }

    public void AddValue<T>(T value)
    {
        int start = AppendValue(Layout<T>.Instance);
        fixed (ulong* destination = &values[start])
            *(T*)destination = value;
    }

    public void AddObject(object argument)
    {
        switch (argument)
        {
            case IDeviceArray { Memory: var memory }:
                AppendArray(memory.Layout, memory.Shape, memory, memory.Buffer);
                break;
            case Array array:
                AppendArray(Layout.Of(array.GetType().GetElementType()!), Shape.Of(array), array);
                break;
            case string text:
                AppendArray(Layout<char>.Instance, new Shape(text.Length), text);
                break;
            default:
                Layout layout = Layout.Of(argument.GetType());
                int start = AppendValue(layout);
                fixed (ulong* destination = &values[start])
                    layout.Unbox(argument, destination);
                break;
        }
    }

    public void AddNullArray(Layout layout, int rank)
    {
        AppendArray(layout, Shape.Empty(rank), null);
        arguments[count - 1].reserved = (uint)cilica_argument_flag.CILICA_ARGUMENT_NULL;
    }

    /// <summary>Launches the kernel. A static field with an entry in <paramref name="copies"/> is not read.</summary>
    public void Run(Dim3 grid, BlockShape block, IDictionary<FieldInfo, DeviceMemory>? copies = null)
    {
        if (count < kernel.Parameters.Length)
            throw WrongCount($"{count}");

        foreach (StaticField field in kernel.StaticFields)
        {
            if (copies != null && copies.TryGetValue(field.Info, out DeviceMemory? copy))
                AddObject(copy);
            else
                field.AddTo(this);
        }

        fixed (cilica_argument* first = arguments)
        fixed (ulong* words = values)
        {
            var descriptor = new cilica_launch_descriptor
            {
                struct_size = (uint)sizeof(cilica_launch_descriptor),
                grid = grid.ToNative(nameof(grid)),
                block = block.Threads.ToNative(nameof(block)),
                dynamic_shared_bytes = (uint)block.SharedBytes,
                argument_count = (uint)count,
                arguments = first,
            };
            PinAndLaunch(&descriptor, words, 0).Check();
        }

        Array.Clear(sources, 0, count);
        count = 0;
        valueWords = 0;
        kernel = null!;
        spare = this;
    }

    // A pin lasts as long as its stack frame, so each host array takes one level of recursion.
    private cilica_status PinAndLaunch(cilica_launch_descriptor* descriptor, ulong* words, int start)
    {
        for (int index = start; index < count; index++)
        {
            cilica_argument* argument = descriptor->arguments + index;
            ref Source source = ref sources[index];
            if (argument->rank == 0)
            {
                argument->data = words + source.FirstWord;
            }
            else if (argument->buffer == 0 && source.Array != null)
            {
                fixed (byte* data = &source.Layout.DataOf(source.Array))
                {
                    argument->data = data;
                    return PinAndLaunch(descriptor, words, index + 1);
                }
            }
        }
        return cilica_launch(device.Stream, kernel.Handle.Value, descriptor);
    }

    private int AppendValue(Layout layout)
    {
        int start = valueWords;
        valueWords += (layout.Size + sizeof(ulong) - 1) / sizeof(ulong);
        if (valueWords > values.Length)
            Array.Resize(ref values, 2 * valueWords);

        int index = Append(layout);
        sources[index].FirstWord = start;
        return start;
    }

    private void AppendArray(Layout layout, Shape shape, object? array, ulong buffer = 0)
    {
        int index = Append(layout);
        sources[index].Layout = layout;
        sources[index].Array = array;

        ref cilica_argument argument = ref arguments[index];
        argument.rank = (uint)shape.Rank;
        argument.buffer = buffer;
        argument.length0 = (ulong)shape.Length0;
        argument.length1 = shape.Rank > 1 ? (ulong)shape.Length1 : 0;
        argument.length2 = shape.Rank > 2 ? (ulong)shape.Length2 : 0;
    }

    private int Append(Layout layout)
    {
        if (count < kernel.Parameters.Length && !kernel.Parameters[count].Accepts(layout))
            throw WrongType(layout);
        if (count == arguments.Length)
        {
            Array.Resize(ref arguments, 2 * count);
            Array.Resize(ref sources, 2 * count);
        }
        arguments[count] = new cilica_argument { type = layout.Code, size = (uint)layout.Size };
        return count++;
    }

    private ArgumentException WrongCount(string given) => new(
        $"{kernel} takes {kernel.Parameters.Length} arguments "
        + $"({string.Join(", ", kernel.Parameters.Select(parameter => parameter.Name))}), but was given {given}.");

    private ArgumentException WrongType(Layout given) => new(
        $"{kernel} needs {kernel.Parameters[count].ElementType}, but was given {given.Type}.",
        kernel.Parameters[count].Name);

    private ArgumentNullException NullArgument() =>
        new(kernel.Parameters[count].Name, $"An argument of {kernel} is null. Pass an empty array if it is unused.");

    // Where an argument's bytes are. Holding a device array here also keeps its finalizer away until the call is over.
    private struct Source
    {
        public int FirstWord;
        public Layout Layout;
        public object? Array;
    }
}
