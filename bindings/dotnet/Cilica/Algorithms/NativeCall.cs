namespace Cilica;

/// <summary>The arguments of one call of an algorithm, and its turn on a stream.</summary>
/// <remarks>It keeps the arrays from their finalizers until it is disposed.</remarks>
internal sealed unsafe class NativeCall(Device device, Launcher? stream) : IDisposable
{
    private readonly List<DeviceMemory> arrays = [];

    public delegate cilica_status Queue(ulong stream);

    public static cilica_argument Value<T>(T* value) => Value(Layout<T>.Instance, value);

    public static cilica_argument Value(Layout layout, void* value) =>
        new() { type = layout.Code, size = (uint)layout.Size, data = value };

    public cilica_argument Array(DeviceMemory memory)
    {
        arrays.Add(memory);
        return new cilica_argument
        {
            type = memory.Layout.Code,
            size = (uint)memory.Layout.Size,
            rank = 1,
            buffer = memory.Buffer,
            offset = (ulong)memory.ByteOffset,
            length0 = (ulong)memory.Shape.Count,
        };
    }

    public void Run(Queue queue)
    {
        using NativeStream.Turn turn = (stream ?? device).TakeTurn();
        cilica_status status = queue(turn.Handle);
        // A graph may have recorded a part of the work already.
        if (stream is not DeviceGraph && Orphans.MadeRoomAfter(status))
            status = queue(turn.Handle);
        status.Check();
    }

    public void Dispose() => arrays.Clear();
}
