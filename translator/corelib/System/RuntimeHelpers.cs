using Cilica.Intrinsics;

namespace System
{
    /// <summary>The bytes of an array initialiser.</summary>
    public readonly unsafe struct RuntimeFieldHandle(void* data, int bytes)
    {
        internal readonly void* Data = data;
        internal readonly int Bytes = bytes;
    }

    public static class Activator
    {
        /// <summary>What <c>new T()</c> calls.</summary>
        public static T CreateInstance<T>() => Cilica.Corelib.Members.New<T>();
    }
}

namespace System.Runtime.CompilerServices
{
    public static unsafe class RuntimeHelpers
    {
        public static void InitializeArray(Array array, RuntimeFieldHandle field) =>
            Machine.Copy(array.Raw.Data, field.Data, (long)array.Length * array.ElementSize);

        public static ReadOnlySpan<T> CreateSpan<T>(RuntimeFieldHandle field) =>
            new(field.Data, field.Bytes / sizeof(T));

        public static T[] GetSubArray<T>(T[] array, Range range)
        {
            (int start, int length) = range.GetOffsetAndLength(array.Length);
            return new ReadOnlySpan<T>(array, start, length).ToArray();
        }

        public static bool IsReferenceOrContainsReferences<T>() => !TypeInfo.IsPlain<T>();

        /// <summary>VB calls this to copy a boxed struct. Ours cannot be changed, so they can be shared.</summary>
        public static object? GetObjectValue(object? value) => value;

        /// <summary>Recursion has a depth limit of its own.</summary>
        public static void EnsureSufficientExecutionStack()
        {
        }
    }
}
