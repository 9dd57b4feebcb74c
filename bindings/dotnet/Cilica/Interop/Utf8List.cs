using System.Runtime.InteropServices;

namespace Cilica.Interop;

/// <summary>An array of C strings, in one block of native memory.</summary>
internal sealed unsafe class Utf8List : IDisposable
{
    public Utf8List(string[] texts)
    {
        byte[][] encoded = [.. texts.Select(Utf8.Encode)];
        Count = (uint)texts.Length;
        Items = (byte**)Marshal.AllocHGlobal(encoded.Sum(text => sizeof(byte*) + text.Length));
        byte* next = (byte*)(Items + Count);
        for (int index = 0; index < Count; next += encoded[index++].Length)
        {
            Items[index] = next;
            Marshal.Copy(encoded[index], 0, (IntPtr)next, encoded[index].Length);
        }
    }

    public byte** Items { get; }

    public uint Count { get; }

    public void Dispose() => Marshal.FreeHGlobal((IntPtr)Items);
}
