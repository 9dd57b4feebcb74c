using Cilica.Intrinsics;

namespace Cilica.Corelib.GenericOperators;

/// <summary>Lets code over any number type use operators. Equality stays <c>Op.Equal</c>.</summary>
internal static class Operators
{
    extension<T>(T)
    {
        public static T operator +(T x, T y) => Op.Add(x, y);
        public static T operator -(T x, T y) => Op.Subtract(x, y);
        public static T operator *(T x, T y) => Op.Multiply(x, y);
        public static T operator /(T x, T y) => Op.Divide(x, y);
        public static T operator &(T x, T y) => Op.And(x, y);
        public static T operator |(T x, T y) => Op.Or(x, y);
        public static T operator -(T x) => Op.Negate(x);
        public static T operator ~(T x) => Op.Not(x);
        public static bool operator <(T x, T y) => Op.Less(x, y);
        public static bool operator >(T x, T y) => Op.Less(y, x);
        public static bool operator <=(T x, T y) => Op.LessOrEqual(x, y);
        public static bool operator >=(T x, T y) => Op.LessOrEqual(y, x);
    }
}
