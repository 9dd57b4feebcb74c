using System.Runtime.InteropServices;
using static Cilica.Corelib.Members;

// GetHashCode is left out: .NET seeds it anew in each process.
namespace System;

public struct ValueTuple
{
    public static ValueTuple<T1> Create<T1>(T1 a1) => new(a1);
    public static ValueTuple<T1, T2> Create<T1, T2>(T1 a1, T2 a2) => new(a1, a2);
    public static ValueTuple<T1, T2, T3> Create<T1, T2, T3>(T1 a1, T2 a2, T3 a3) => new(a1, a2, a3);
    public static ValueTuple<T1, T2, T3, T4> Create<T1, T2, T3, T4>(T1 a1, T2 a2, T3 a3, T4 a4) => new(a1, a2, a3, a4);
    public static ValueTuple<T1, T2, T3, T4, T5> Create<T1, T2, T3, T4, T5>(
        T1 a1, T2 a2, T3 a3, T4 a4, T5 a5) => new(a1, a2, a3, a4, a5);
    public static ValueTuple<T1, T2, T3, T4, T5, T6> Create<T1, T2, T3, T4, T5, T6>(
        T1 a1, T2 a2, T3 a3, T4 a4, T5 a5, T6 a6) => new(a1, a2, a3, a4, a5, a6);
    public static ValueTuple<T1, T2, T3, T4, T5, T6, T7> Create<T1, T2, T3, T4, T5, T6, T7>(
        T1 a1, T2 a2, T3 a3, T4 a4, T5 a5, T6 a6, T7 a7) => new(a1, a2, a3, a4, a5, a6, a7);
}

public struct ValueTuple<T1>(T1 item1)
{
    public T1 Item1 = item1;

    public readonly bool Equals(ValueTuple<T1> other) =>
        Equal(Item1, other.Item1);

    public readonly int CompareTo(ValueTuple<T1> other) =>
        Compare(Item1, other.Item1);
}

[StructLayout(LayoutKind.Auto)]
public struct ValueTuple<T1, T2>(T1 item1, T2 item2)
{
    public T1 Item1 = item1;
    public T2 Item2 = item2;

    public readonly bool Equals(ValueTuple<T1, T2> other) =>
        Equal(Item1, other.Item1) && Equal(Item2, other.Item2);

    public readonly int CompareTo(ValueTuple<T1, T2> other) =>
        Compare(Item1, other.Item1) is not 0 and var order1 ? order1 :
        Compare(Item2, other.Item2);
}

[StructLayout(LayoutKind.Auto)]
public struct ValueTuple<T1, T2, T3>(T1 item1, T2 item2, T3 item3)
{
    public T1 Item1 = item1;
    public T2 Item2 = item2;
    public T3 Item3 = item3;

    public readonly bool Equals(ValueTuple<T1, T2, T3> other) =>
        Equal(Item1, other.Item1) && Equal(Item2, other.Item2) && Equal(Item3, other.Item3);

    public readonly int CompareTo(ValueTuple<T1, T2, T3> other) =>
        Compare(Item1, other.Item1) is not 0 and var order1 ? order1 :
        Compare(Item2, other.Item2) is not 0 and var order2 ? order2 :
        Compare(Item3, other.Item3);
}

[StructLayout(LayoutKind.Auto)]
public struct ValueTuple<T1, T2, T3, T4>(T1 item1, T2 item2, T3 item3, T4 item4)
{
    public T1 Item1 = item1;
    public T2 Item2 = item2;
    public T3 Item3 = item3;
    public T4 Item4 = item4;

    public readonly bool Equals(ValueTuple<T1, T2, T3, T4> other) =>
        Equal(Item1, other.Item1) && Equal(Item2, other.Item2) && Equal(Item3, other.Item3) &&
        Equal(Item4, other.Item4);

    public readonly int CompareTo(ValueTuple<T1, T2, T3, T4> other) =>
        Compare(Item1, other.Item1) is not 0 and var order1 ? order1 :
        Compare(Item2, other.Item2) is not 0 and var order2 ? order2 :
        Compare(Item3, other.Item3) is not 0 and var order3 ? order3 :
        Compare(Item4, other.Item4);
}

[StructLayout(LayoutKind.Auto)]
public struct ValueTuple<T1, T2, T3, T4, T5>(T1 item1, T2 item2, T3 item3, T4 item4, T5 item5)
{
    public T1 Item1 = item1;
    public T2 Item2 = item2;
    public T3 Item3 = item3;
    public T4 Item4 = item4;
    public T5 Item5 = item5;

    public readonly bool Equals(ValueTuple<T1, T2, T3, T4, T5> other) =>
        Equal(Item1, other.Item1) && Equal(Item2, other.Item2) && Equal(Item3, other.Item3) &&
        Equal(Item4, other.Item4) && Equal(Item5, other.Item5);

    public readonly int CompareTo(ValueTuple<T1, T2, T3, T4, T5> other) =>
        Compare(Item1, other.Item1) is not 0 and var order1 ? order1 :
        Compare(Item2, other.Item2) is not 0 and var order2 ? order2 :
        Compare(Item3, other.Item3) is not 0 and var order3 ? order3 :
        Compare(Item4, other.Item4) is not 0 and var order4 ? order4 :
        Compare(Item5, other.Item5);
}

[StructLayout(LayoutKind.Auto)]
public struct ValueTuple<T1, T2, T3, T4, T5, T6>(T1 item1, T2 item2, T3 item3, T4 item4, T5 item5, T6 item6)
{
    public T1 Item1 = item1;
    public T2 Item2 = item2;
    public T3 Item3 = item3;
    public T4 Item4 = item4;
    public T5 Item5 = item5;
    public T6 Item6 = item6;

    public readonly bool Equals(ValueTuple<T1, T2, T3, T4, T5, T6> other) =>
        Equal(Item1, other.Item1) && Equal(Item2, other.Item2) && Equal(Item3, other.Item3) &&
        Equal(Item4, other.Item4) && Equal(Item5, other.Item5) && Equal(Item6, other.Item6);

    public readonly int CompareTo(ValueTuple<T1, T2, T3, T4, T5, T6> other) =>
        Compare(Item1, other.Item1) is not 0 and var order1 ? order1 :
        Compare(Item2, other.Item2) is not 0 and var order2 ? order2 :
        Compare(Item3, other.Item3) is not 0 and var order3 ? order3 :
        Compare(Item4, other.Item4) is not 0 and var order4 ? order4 :
        Compare(Item5, other.Item5) is not 0 and var order5 ? order5 :
        Compare(Item6, other.Item6);
}

[StructLayout(LayoutKind.Auto)]
public struct ValueTuple<T1, T2, T3, T4, T5, T6, T7>(
    T1 item1, T2 item2, T3 item3, T4 item4, T5 item5, T6 item6, T7 item7)
{
    public T1 Item1 = item1;
    public T2 Item2 = item2;
    public T3 Item3 = item3;
    public T4 Item4 = item4;
    public T5 Item5 = item5;
    public T6 Item6 = item6;
    public T7 Item7 = item7;

    public readonly bool Equals(ValueTuple<T1, T2, T3, T4, T5, T6, T7> other) =>
        Equal(Item1, other.Item1) && Equal(Item2, other.Item2) && Equal(Item3, other.Item3) &&
        Equal(Item4, other.Item4) && Equal(Item5, other.Item5) && Equal(Item6, other.Item6) &&
        Equal(Item7, other.Item7);

    public readonly int CompareTo(ValueTuple<T1, T2, T3, T4, T5, T6, T7> other) =>
        Compare(Item1, other.Item1) is not 0 and var order1 ? order1 :
        Compare(Item2, other.Item2) is not 0 and var order2 ? order2 :
        Compare(Item3, other.Item3) is not 0 and var order3 ? order3 :
        Compare(Item4, other.Item4) is not 0 and var order4 ? order4 :
        Compare(Item5, other.Item5) is not 0 and var order5 ? order5 :
        Compare(Item6, other.Item6) is not 0 and var order6 ? order6 :
        Compare(Item7, other.Item7);
}

[StructLayout(LayoutKind.Auto)]
public struct ValueTuple<T1, T2, T3, T4, T5, T6, T7, TRest>(
    T1 item1, T2 item2, T3 item3, T4 item4, T5 item5, T6 item6, T7 item7, TRest rest)
{
    public T1 Item1 = item1;
    public T2 Item2 = item2;
    public T3 Item3 = item3;
    public T4 Item4 = item4;
    public T5 Item5 = item5;
    public T6 Item6 = item6;
    public T7 Item7 = item7;
    public TRest Rest = rest;

    public readonly bool Equals(ValueTuple<T1, T2, T3, T4, T5, T6, T7, TRest> other) =>
        Equal(Item1, other.Item1) && Equal(Item2, other.Item2) && Equal(Item3, other.Item3) &&
        Equal(Item4, other.Item4) && Equal(Item5, other.Item5) && Equal(Item6, other.Item6) &&
        Equal(Item7, other.Item7) && Equal(Rest, other.Rest);

    public readonly int CompareTo(ValueTuple<T1, T2, T3, T4, T5, T6, T7, TRest> other) =>
        Compare(Item1, other.Item1) is not 0 and var order1 ? order1 :
        Compare(Item2, other.Item2) is not 0 and var order2 ? order2 :
        Compare(Item3, other.Item3) is not 0 and var order3 ? order3 :
        Compare(Item4, other.Item4) is not 0 and var order4 ? order4 :
        Compare(Item5, other.Item5) is not 0 and var order5 ? order5 :
        Compare(Item6, other.Item6) is not 0 and var order6 ? order6 :
        Compare(Item7, other.Item7) is not 0 and var order7 ? order7 :
        Compare(Rest, other.Rest);
}
