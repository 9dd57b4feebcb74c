// With Vendor.vb, the source of format-1.cdfy, which Mono recorded. That file stands for those that users have, so it
// is never written again. The tests also compile these two as they run.
using System;
using System.Runtime.InteropServices;
using Cudafy;

namespace Vendor
{
    public interface IStep
    {
        int Apply(int value);
    }

    public struct Triple : IStep
    {
        int IStep.Apply(int value) { return 3 * value; }
    }

    // 24 bytes on Mono, and 16 in another order on .NET.
    [StructLayout(LayoutKind.Auto)]
    public struct Mixed
    {
        public byte First;
        public long Middle;
        public byte Last;
    }

    public static class Cache<T>
    {
        public static int Size = 77;
    }

    public static class Kernels
    {
        [Cudafy]
        public static int[] Weights = { 10, 20, 30 };
        public static Mixed[,] Table = { { new Mixed(), new Mixed { First = 1, Middle = 2, Last = 3 } } };
        public static IntPtr Native = new IntPtr(-5);
        public static float[] Absent;
        public static string Label = "né";
        public static int Calls = 100;
        public static int Narrow = 32, Wide = 64;

        [Cudafy]
        public static void Weigh(GThread thread, int[] values)
        {
            int i = thread.threadIdx.x;
            int[] primes = { 2, 3, 5, 7, 11 };
            values[i] = Run(new Triple(), values[i]) + Weights[i] + primes[i];
        }

        [Cudafy]
        public static void Report(int[] values)
        {
            Mixed mixed = Table[0, 1];
            values[0] = mixed.First + 10 * (int)mixed.Middle + 100 * mixed.Last;
            values[1] = (int)Native;
            values[2] = Absent == null ? 1 : 0;
            values[3] = Label[1];
            values[4] = Cache<int>.Size;
            values[5] = ++Calls;
            values[6] = IntPtr.Size == 4 ? OnNarrowHosts() : Wide;
        }

        [Cudafy]
        public static void AddChecked(int[] values)
        {
            values[0] = checked(values[0] + values[1]);
        }

        [Cudafy]
        public static void AddInBasic(int[] values)
        {
            values[0] = Basic.Sum(values[0], values[1]);
        }

        public static string HostOnly() { return string.Concat(Environment.MachineName, Label); }

        private static int OnNarrowHosts() { return Narrow; }

        private static int Run<T>(T step, int value) where T : IStep { return step.Apply(value); }
    }
}
