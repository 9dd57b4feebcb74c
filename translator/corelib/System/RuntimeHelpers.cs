using Cilica.Intrinsics;

namespace System
{
    /// <summary>The bytes of an array initialiser.</summary>
    public readonly unsafe struct RuntimeFieldHandle(void* data, int bytes)
    {
        internal readonly void* Data = data;
        internal readonly int Bytes = bytes;
    }
}

namespace System.Runtime.CompilerServices
{
    public static unsafe class RuntimeHelpers
    {
        public static void InitializeArray(Array array, RuntimeFieldHandle field) =>
            Machine.Copy(array.Raw.Data, field.Data, (long)array.Length * array.ElementSize);
    }
}
