using Cilica.Corelib;
using Cilica.Intrinsics;

namespace System;

public static class Math
{
    public static double Sqrt(double x) => Llvm.Sqrt(x);
    public static int Min(int x, int y) => Integer<int>.Min(x, y);
    public static int Max(int x, int y) => Integer<int>.Max(x, y);
}

public static class MathF
{
    public static float Sqrt(float x) => Llvm.Sqrt(x);
}
