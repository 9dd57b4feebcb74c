namespace System;

public delegate void Action();
public delegate void Action<T1>(T1 a1);
public delegate void Action<T1, T2>(T1 a1, T2 a2);
public delegate void Action<T1, T2, T3>(T1 a1, T2 a2, T3 a3);
public delegate void Action<T1, T2, T3, T4>(T1 a1, T2 a2, T3 a3, T4 a4);
public delegate void Action<T1, T2, T3, T4, T5>(T1 a1, T2 a2, T3 a3, T4 a4, T5 a5);
public delegate void Action<T1, T2, T3, T4, T5, T6>(T1 a1, T2 a2, T3 a3, T4 a4, T5 a5, T6 a6);
public delegate void Action<T1, T2, T3, T4, T5, T6, T7>(
    T1 a1, T2 a2, T3 a3, T4 a4, T5 a5, T6 a6, T7 a7);
public delegate void Action<T1, T2, T3, T4, T5, T6, T7, T8>(
    T1 a1, T2 a2, T3 a3, T4 a4, T5 a5, T6 a6, T7 a7, T8 a8);

public delegate TResult Func<TResult>();
public delegate TResult Func<T1, TResult>(T1 a1);
public delegate TResult Func<T1, T2, TResult>(T1 a1, T2 a2);
public delegate TResult Func<T1, T2, T3, TResult>(T1 a1, T2 a2, T3 a3);
public delegate TResult Func<T1, T2, T3, T4, TResult>(T1 a1, T2 a2, T3 a3, T4 a4);
public delegate TResult Func<T1, T2, T3, T4, T5, TResult>(T1 a1, T2 a2, T3 a3, T4 a4, T5 a5);
public delegate TResult Func<T1, T2, T3, T4, T5, T6, TResult>(
    T1 a1, T2 a2, T3 a3, T4 a4, T5 a5, T6 a6);
public delegate TResult Func<T1, T2, T3, T4, T5, T6, T7, TResult>(
    T1 a1, T2 a2, T3 a3, T4 a4, T5 a5, T6 a6, T7 a7);
public delegate TResult Func<T1, T2, T3, T4, T5, T6, T7, T8, TResult>(
    T1 a1, T2 a2, T3 a3, T4 a4, T5 a5, T6 a6, T7 a7, T8 a8);

public delegate bool Predicate<T>(T value);
public delegate int Comparison<T>(T left, T right);
public delegate TOutput Converter<TInput, TOutput>(TInput input);
