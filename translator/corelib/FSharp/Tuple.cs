// F# makes these for `let x, y = ...` when it does not optimise.
namespace System;

public sealed class Tuple<T1, T2>(T1 item1, T2 item2)
{
    public T1 Item1 { get; } = item1;
    public T2 Item2 { get; } = item2;
}

public sealed class Tuple<T1, T2, T3>(T1 item1, T2 item2, T3 item3)
{
    public T1 Item1 { get; } = item1;
    public T2 Item2 { get; } = item2;
    public T3 Item3 { get; } = item3;
}

public sealed class Tuple<T1, T2, T3, T4>(T1 item1, T2 item2, T3 item3, T4 item4)
{
    public T1 Item1 { get; } = item1;
    public T2 Item2 { get; } = item2;
    public T3 Item3 { get; } = item3;
    public T4 Item4 { get; } = item4;
}

public sealed class Tuple<T1, T2, T3, T4, T5>(T1 item1, T2 item2, T3 item3, T4 item4, T5 item5)
{
    public T1 Item1 { get; } = item1;
    public T2 Item2 { get; } = item2;
    public T3 Item3 { get; } = item3;
    public T4 Item4 { get; } = item4;
    public T5 Item5 { get; } = item5;
}
