using System.Reflection;
using Cilica.Emulation;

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
    private int declared;

    // The bytes of the arguments that go by value, each starting on a word.
    private ulong[] values = new ulong[32];
    private int valueWords;

    private readonly WrittenVariables variables = new();
    private IDictionary<FieldInfo, DeviceMemory>? copies;
    private PackedRows? rows;
    private bool hasEmptyArray;

    // One of these is filled in.
    private cilica_launch_descriptor launch;
    private cilica_loop_descriptor loop;
    private OperatorUse? use;

    private Launcher launcher = null!;
    private Kernel kernel = null!;
    private EmulatedLaunch? emulated;

    public delegate void OperatorUse(cilica_operator* function);

    public static PendingLaunch Begin(Launcher launcher, Kernel kernel)
    {
        PendingLaunch pending = Take(kernel);
        pending.launcher = launcher;
        pending.emulated = launcher.Emulates ? new(launcher, kernel.Method) : null;
        return pending;
    }

    /// <summary>Holds still what a delegate has captured, while an algorithm uses it. It may be null.</summary>
    public static void WithOperator(Delegate? function, OperatorUse use)
    {
        if (function is null)
        {
            use(null);
            return;
        }
        PendingLaunch pending = Take(Kernel.FromOperator(function));
        pending.use = use;
        pending.Finish(function);
    }

    /// <summary>Adds the next declared argument.</summary>
    public PendingLaunch Add<T>(T argument)
    {
        if (declared == kernel.Parameters.Length)
            throw WrongCount("more");
        if (default(T) is null && argument is null)
            throw NullArgument();

        KernelParameter parameter = kernel.Parameters[declared];
        if (emulated != null)
        {
            emulated.Add(argument!);
        }
        else if (parameter.WritesRows is bool writes)
        {
            if (argument!.GetType().GetElementType() is not { IsArray: true } row
                || (row != parameter.ElementType && parameter.ElementType != typeof(object)))
            {
                throw WrongType(argument.GetType());
            }
            AddJagged((Array)(object)argument, writes);
        }
        else if (parameter.Members.Count != 0)
        {
            if (typeof(T) != parameter.ElementType && argument!.GetType() != parameter.ElementType)
                throw WrongType(argument.GetType());
            parameter.AddMembers(this, argument);
        }
        else
        {
            if (default(T) is not null)
                AddValue(argument);
            else
                AddObject(argument!);
            if (!parameter.Accepts(sources[count - 1].Layout))
                throw WrongType(sources[count - 1].Layout.Type);
        }
        declared++;
        return this;
    }

    public void AddValue<T>(T value)
    {
        int start = AppendValue(Layout<T>.Instance);
        fixed (ulong* destination = &values[start])
            *(T*)destination = value;
    }

    private void AddObject(object argument)
    {
        switch (ArrayKeys.Find(argument) ?? argument)
        {
            case IDeviceArray { Memory: var memory }:
                AppendArray(memory.Layout, memory.Shape, memory, memory.Buffer);
                arguments[count - 1].offset = (ulong)memory.ByteOffset;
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

    /// <summary>Adds an array or a string that was found in a field, and so may be null.</summary>
    public void AddField(FieldPath path, object? array, Layout layout, int rank)
    {
        if (copies != null && copies.TryGetValue(path.Field, out DeviceMemory? copy))
            array = copy;
        hasEmptyArray |= array is null
            ? path.Field.FieldType.IsArray
            : array is Array { LongLength: 0 } && ArrayKeys.Find(array) is null;
        if (array is not null)
        {
            AddObject(array);
            return;
        }
        AppendArray(layout, Shape.Empty(rank), null);
        arguments[count - 1].flags = (uint)cilica_argument_flag.CILICA_ARGUMENT_NULL;
    }

    /// <summary>Adds the rows of a jagged array, and their table.</summary>
    public void AddJagged(Array? jagged, bool mayBeWritten)
    {
        rows ??= new PackedRows();
        rows.MayBeWritten |= mayBeWritten;
        AppendArray(Layout<long>.Instance, new Shape(0), rows);
        AddValue(rows.Add(jagged));
    }

    /// <summary>Adds an argument whose data the library owns.</summary>
    public void AddNative(in cilica_argument argument)
    {
        int index = Append(Layout<byte>.Instance);
        arguments[index] = argument;
    }

    public void AddVariable(FieldInfo field, object? owner) => AddObject(variables.CellFor(field, owner));

    /// <summary>
    /// Launches the kernel. A static field with an entry in <paramref name="constants"/> is not read.
    /// </summary>
    public void Run(Dim3 grid, BlockShape block, IDictionary<FieldInfo, DeviceMemory>? constants = null)
    {
        if (declared < kernel.Parameters.Length)
            throw WrongCount($"{declared}");
        copies = constants;
        launch = new cilica_launch_descriptor
        {
            struct_size = (uint)sizeof(cilica_launch_descriptor),
            grid = grid.ToNative(nameof(grid)),
            block = block.Threads.ToNative(nameof(block)),
            dynamic_shared_bytes = (uint)block.SharedBytes,
        };
        if (emulated is null)
            Finish(null);
        else
            emulated.Run(grid, block, constants);
    }

    public void RunLoop(object? target, cilica_loop_descriptor ranges)
    {
        loop = ranges;
        loop.struct_size = (uint)sizeof(cilica_loop_descriptor);
        Finish(target);
    }

    private static PendingLaunch Take(Kernel kernel)
    {
        PendingLaunch pending = spare ?? new PendingLaunch();
        spare = null;
        pending.kernel = kernel;
        return pending;
    }

    private void Finish(object? target)
    {
        kernel.AddFields(this, target);
        if (rows != null)
            PackRows(rows);
        cilica_status status = variables.IsEmpty ? PinAndLaunch() : variables.Around(PinAndLaunch);
        rows?.Unpack();
        status.Check();
        // The library does not wait for an array that is empty or null, but a loop's caller expects to see its faults.
        if (hasEmptyArray && loop.struct_size != 0 && launcher is not DeviceGraph)
            launcher.Synchronize();

        Array.Clear(sources, 0, count);
        count = declared = valueWords = 0;
        loop.struct_size = 0;
        use = null;
        copies = null;
        rows = null;
        hasEmptyArray = false;
        kernel = null!;
        launcher = null!;
        spare = this;
    }

    private void PackRows(PackedRows packed)
    {
        packed.Pack();
        for (int index = 0; index < count; index++)
        {
            ref Source source = ref sources[index];
            if (source.Array == packed)
            {
                arguments[index].length0 = (ulong)packed.Words.Length;
                source = new Source { Layout = Layout<long>.Instance, Array = packed.Words };
            }
            else if (source.Array != null && packed.TryFind(source.Array, out long start))
            {
                source = new Source { Layout = Layout<long>.Instance, Array = packed.Words, FirstWord = (int)start };
                packed.MayBeWritten = true;
            }
        }
    }

    private cilica_status PinAndLaunch()
    {
        fixed (cilica_argument* first = arguments)
        fixed (ulong* words = values)
            return PinAndLaunch(first, words, 0);
    }

    // A pin lasts as long as its stack frame, so each host array takes one level of recursion.
    private cilica_status PinAndLaunch(cilica_argument* first, ulong* words, int start)
    {
        for (int index = start; index < count; index++)
        {
            cilica_argument* argument = first + index;
            ref Source source = ref sources[index];
            if (argument->rank == 0 && argument->data == null)
            {
                argument->data = words + source.FirstWord;
            }
            else if (argument->buffer == 0 && source.Array != null)
            {
                fixed (byte* data = &source.Layout.DataOf(source.Array))
                {
                    argument->data = (ulong*)data + source.FirstWord;
                    return PinAndLaunch(first, words, index + 1);
                }
            }
        }

        if (use != null)
        {
            cilica_operator function = new() { kernel = kernel.Handle.Value, arguments = first };
            function.argument_count = (uint)count;
            use(&function);
            return cilica_status.CILICA_OK;
        }
        using NativeStream.Turn turn = launcher.TakeTurn();
        if (loop.struct_size != 0)
        {
            cilica_loop_descriptor ranges = loop with { arguments = first, argument_count = (uint)count };
            return cilica_launch_loop(turn.Handle, kernel.Handle.Value, &ranges);
        }
        cilica_launch_descriptor grid = launch with { arguments = first, argument_count = (uint)count };
        return cilica_launch(turn.Handle, kernel.Handle.Value, &grid);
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
        if (count == arguments.Length)
        {
            Array.Resize(ref arguments, 2 * count);
            Array.Resize(ref sources, 2 * count);
        }
        arguments[count] = new cilica_argument { type = layout.Code, size = (uint)layout.Size };
        sources[count].Layout = layout;
        return count++;
    }

    private ArgumentException WrongCount(string given) => new(
        $"{kernel} takes {kernel.Parameters.Length} arguments "
        + $"({string.Join(", ", kernel.Parameters.Select(parameter => parameter.Name))}), but was given {given}.");

    private ArgumentException WrongType(Type given) => new(
        $"{kernel} needs {kernel.Parameters[declared].ElementType}, but was given {given}.",
        kernel.Parameters[declared].Name);

    private ArgumentNullException NullArgument() =>
        new(kernel.Parameters[declared].Name, $"An argument of {kernel} is null. Pass an empty array if it is unused.");

    // Where an argument's bytes are. Holding a device array here also keeps its finalizer away until the call is over.
    private struct Source
    {
        public int FirstWord;
        public Layout Layout;
        public object? Array;
    }
}
