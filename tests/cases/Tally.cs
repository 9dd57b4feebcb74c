using System;
using System.Numerics;

// Fold for values of any number type: new Tally().Add(a).Add(b).Hash.
readonly struct Tally(long hash)
{
    public long Hash => hash;

    public Tally Add(long x) => new(Fold.Mix(hash, x));
    public Tally Add(int x) => Add((long)x);
    public Tally Add(sbyte x) => Add((long)x);
    public Tally Add(uint x) => Add((long)x);
    public Tally Add(ulong x) => Add((long)x);
    public Tally Add(bool x) => Add(Fold.Bit(x));
    public Tally Add(float x) => Add(Fold.Bits(x));
    public Tally Add(double x) => Add(Fold.Bits(x));
    public Tally Add(Half x) => Add(Half.IsNaN(x) ? -1 : (int)BitConverter.HalfToUInt16Bits(x));
    public Tally Add(Complex z) => Add(z.Real).Add(z.Imaginary);
    public Tally Add(Vector2 v) => Add(v.X).Add(v.Y);
    public Tally Add(Vector3 v) => Add(v.X).Add(v.Y).Add(v.Z);
    public Tally Add(Vector4 v) => Add(v.X).Add(v.Y).Add(v.Z).Add(v.W);
    public Tally Add(Quaternion q) => Add(q.AsVector4());
    public Tally Add(Matrix4x4 m) => Add(m.X).Add(m.Y).Add(m.Z).Add(m.W);
    public Tally Whole<T>(T x) where T : IBinaryInteger<T> => Add(long.CreateTruncating(x));
    public Tally Real<T>(T x) where T : IFloatingPoint<T> => Add(double.CreateChecked(x));
}
