// The methods that the translator implements, in cil/library_intrinsics.cpp. The rest of this library is plain C# over
// them. Its rules:
// - A type stands for the class-library type of the same full name, and a member for the one of the same signature.
//   What is left out is refused. Interfaces and constraints need not match: calls are bound by name and signature.
// - A class is immutable and sealed, and is held by value.
// - There are no static fields. A static property stands for the field of the same name.
// - References and pointers are the same thing, and nothing moves.
// - A branch on `TypeInfo` is decided when translating, so the other side may hold anything.
namespace Cilica.Intrinsics;

/// <summary>IL's operators, on any number type. A result is cut to the width of T.</summary>
internal static class Op
{
    public static extern T Add<T>(T left, T right);
    public static extern T Subtract<T>(T left, T right);
    public static extern T Multiply<T>(T left, T right);
    public static extern T Divide<T>(T left, T right);
    public static extern T Remainder<T>(T left, T right);
    public static extern T AddChecked<T>(T left, T right);
    public static extern T SubtractChecked<T>(T left, T right);
    public static extern T MultiplyChecked<T>(T left, T right);
    public static extern T And<T>(T left, T right);
    public static extern T Or<T>(T left, T right);
    public static extern T Xor<T>(T left, T right);
    /// <summary>Shifts as the 32- or 64-bit instruction does, so the count is not masked to a smaller width.</summary>
    public static extern T ShiftLeft<T>(T value, int count);
    /// <summary>Arithmetic for a signed T.</summary>
    public static extern T ShiftRight<T>(T value, int count);
    public static extern T Negate<T>(T value);
    public static extern T Not<T>(T value);
    public static extern bool Equal<T>(T left, T right);
    public static extern bool Less<T>(T left, T right);
    public static extern bool LessOrEqual<T>(T left, T right);
    /// <summary>An unchecked cast.</summary>
    public static extern TTo Convert<TFrom, TTo>(TFrom value);
    public static extern TTo ConvertChecked<TFrom, TTo>(TFrom value);
}

internal static class TypeInfo
{
    /// <summary>Equal for equal types within one kernel, and never 0.</summary>
    public static extern int Id<T>();
    /// <summary>Of T, or of an enum's underlying type.</summary>
    public static extern NumberCode NumberCode<T>();
    /// <summary>By which reflection on the host finds the type.</summary>
    public static extern string Name<T>();
    public static extern int Size<T>();
    /// <summary>0 unless T is an array.</summary>
    public static extern int Rank<T>();
    public static extern int ElementSize<TArray>();
    public static extern int ElementId<TArray>();
    public static extern NumberCode ElementCode<TArray>();
    public static extern bool IsSame<T, TOther>();
    /// <summary>bool, char and enums count as numbers.</summary>
    public static extern bool IsNumber<T>();
    public static extern bool IsEnum<T>();
    public static extern bool IsReal<T>();
    public static extern bool IsSigned<T>();
    public static extern bool IsValueType<T>();
    /// <summary>Whether T holds no reference.</summary>
    public static extern bool IsPlain<T>();
}

/// <summary>The translator's <c>cil::Kind</c>.</summary>
internal enum NumberCode
{
    None, Boolean, Char, SByte, Byte, Int16, UInt16, Int32, UInt32, Int64, UInt64, Single, Double, IntPtr, UIntPtr,
}

/// <summary>LLVM's intrinsics of these names. Each needs a case in targets/opencl/expressions.cpp.</summary>
internal static class Llvm
{
    public static extern T Sqrt<T>(T x);
    public static extern T Fabs<T>(T x);
    public static extern T Floor<T>(T x);
    public static extern T Ceil<T>(T x);
    public static extern T Trunc<T>(T x);
    public static extern T RoundEven<T>(T x);
    public static extern T CopySign<T>(T magnitude, T sign);
    public static extern T Fma<T>(T x, T y, T z);
    /// <summary>Of reals: NaN wins, and -0 is below +0.</summary>
    public static extern T Minimum<T>(T x, T y);
    public static extern T Maximum<T>(T x, T y);
    public static extern T Ctpop<T>(T x);
    public static extern T Ctlz<T>(T x);
    public static extern T Cttz<T>(T x);
}

/// <summary>The functions of devicelib/, for float and double.</summary>
internal static class DeviceLib
{
    public static extern T Remainder<T>(T x, T y);
    public static extern T ScalbN<T>(T x, int n);
    public static extern int ILogB<T>(T x);
    public static extern T Exp<T>(T x);
    public static extern T Exp2<T>(T x);
    public static extern T Exp10<T>(T x);
    public static extern T ExpM1<T>(T x);
    public static extern T Log<T>(T x);
    public static extern T Log2<T>(T x);
    public static extern T Log10<T>(T x);
    public static extern T Log1P<T>(T x);
    public static extern T Pow<T>(T x, T y);
    public static extern T Cbrt<T>(T x);
    public static extern T Hypot<T>(T x, T y);
    public static extern T Sin<T>(T x);
    public static extern T Cos<T>(T x);
    public static extern T Tan<T>(T x);
    public static extern T SinPi<T>(T x);
    public static extern T CosPi<T>(T x);
    public static extern T TanPi<T>(T x);
    public static extern T Asin<T>(T x);
    public static extern T Acos<T>(T x);
    public static extern T Atan<T>(T x);
    public static extern T Atan2<T>(T y, T x);
    public static extern T Sinh<T>(T x);
    public static extern T Cosh<T>(T x);
    public static extern T Tanh<T>(T x);
    public static extern T Asinh<T>(T x);
    public static extern T Acosh<T>(T x);
    public static extern T Atanh<T>(T x);
}

/// <summary>
/// On integers of 32 and 64 bits; Add on reals too. Each gives the old value and orders nothing else.
/// </summary>
internal static class Atomics
{
    public static extern T Add<T>(ref T cell, T value);
    public static extern T Min<T>(ref T cell, T value);
    public static extern T Max<T>(ref T cell, T value);
    public static extern T And<T>(ref T cell, T value);
    public static extern T Or<T>(ref T cell, T value);
    public static extern T Xor<T>(ref T cell, T value);
    public static extern T Exchange<T>(ref T cell, T value);
    public static extern T CompareExchange<T>(ref T cell, T value, T comparand);
}

/// <summary>Most are described in kernel/intrinsics.h.</summary>
internal static unsafe class Machine
{
    public static extern int Position(int which);
    public static extern uint* Log();
    public static extern uint LogCapacity();
    public static extern void* Outline(void* first, void* second);
    public static extern void* AllocateShared(long bytes, bool isOnePerSourceLine);
    public static extern void* DynamicShared();
    public static extern int DynamicSharedBytes();
    public static extern void Barrier();
    public static extern int BarrierCount(bool condition);
    public static extern void WarpBarrier();
    public static extern uint Ballot(bool condition);
    public static extern int Shuffle(int value, int lane);
    public static extern void Fence(bool wholeDevice);
    public static extern ulong MultiplyHigh(ulong left, ulong right);

    /// <summary>Whether the value proves to be a constant, once all calls are inlined.</summary>
    public static extern bool IsConstant(int value);
    /// <summary>Between numbers of one size.</summary>
    public static extern TTo Bits<TFrom, TTo>(TFrom value);
    /// <summary>Zeroed. The size must be constant once calls are inlined.</summary>
    public static extern void* Allocate(long bytes);
    /// <summary>The ranges may overlap.</summary>
    public static extern void Copy(void* to, void* from, long bytes);
    public static extern void Fill(void* to, byte value, long bytes);

    /// <summary>Calls a user's operator, from a kernel of Algorithms/. The number must be a literal.</summary>
    public static extern void Apply(int number, void* result, void* first, void* second);

    public static extern void CheckIndex(int index, int length);
    /// <summary>Does not return. The kind must be a literal; the message is reported if it proves to be one.</summary>
    public static extern void Fault(FaultKind kind, string? message);
    /// <summary>Fails the translation, unless it proves to be dead code. Both must be literals.</summary>
    public static extern void Refuse(RefusalCode code, string subject);
}

/// <summary>From translator/fault.h.</summary>
internal enum FaultKind
{
    DivideByZero = 2,
    Overflow = 3,
    Null = 4,
    Assert = 6,
}

/// <summary>From kernel/refusal.h.</summary>
internal enum RefusalCode
{
    HeapObject = 1,
    LibraryMember = 2,
    ComputedText = 19,
}
