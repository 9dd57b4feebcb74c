using Cudafy.Types;

namespace Cudafy.Maths.BLAS;

// Level 1. A vector starts at its row, and with n at 0 runs to the end of x.
public sealed partial class GPGPUBLAS
{
    /// <summary>The position, counted from 1, of the first element of the largest magnitude.</summary>
    public int IAMAX<T>(T[] vectorx, int n = 0, int rowx = 0, int incx = 1) where T : struct =>
        Function<int>($"i{LetterOf<T>()}amax", Count(n, vectorx, rowx, incx), At(vectorx, rowx), incx);

    /// <summary>The position, counted from 1, of the first element of the smallest magnitude.</summary>
    public int IAMIN<T>(T[] vectorx, int n = 0, int rowx = 0, int incx = 1) where T : struct =>
        Function<int>($"i{LetterOf<T>()}amin", Count(n, vectorx, rowx, incx), At(vectorx, rowx), incx);

    /// <summary>The sum of the magnitudes, or of those of the real and imaginary parts.</summary>
    public float ASUM(float[] vectorx, int n = 0, int rowx = 0, int incx = 1) =>
        Function<float>("sasum", Count(n, vectorx, rowx, incx), At(vectorx, rowx), incx);

    /// <summary>The sum of the magnitudes, or of those of the real and imaginary parts.</summary>
    public double ASUM(double[] vectorx, int n = 0, int rowx = 0, int incx = 1) =>
        Function<double>("dasum", Count(n, vectorx, rowx, incx), At(vectorx, rowx), incx);

    /// <summary>The sum of the magnitudes, or of those of the real and imaginary parts.</summary>
    public float ASUM(ComplexF[] vectorx, int n = 0, int rowx = 0, int incx = 1) =>
        Function<float>("scasum", Count(n, vectorx, rowx, incx), At(vectorx, rowx), incx);

    /// <summary>The sum of the magnitudes, or of those of the real and imaginary parts.</summary>
    public double ASUM(ComplexD[] vectorx, int n = 0, int rowx = 0, int incx = 1) =>
        Function<double>("dzasum", Count(n, vectorx, rowx, incx), At(vectorx, rowx), incx);

    /// <summary>The Euclidean norm.</summary>
    public float NRM2(float[] vectorx, int n = 0, int rowx = 0, int incx = 1) =>
        Function<float>("snrm2", Count(n, vectorx, rowx, incx), At(vectorx, rowx), incx);

    /// <summary>The Euclidean norm.</summary>
    public double NRM2(double[] vectorx, int n = 0, int rowx = 0, int incx = 1) =>
        Function<double>("dnrm2", Count(n, vectorx, rowx, incx), At(vectorx, rowx), incx);

    /// <summary>The Euclidean norm.</summary>
    public float NRM2(ComplexF[] vectorx, int n = 0, int rowx = 0, int incx = 1) =>
        Function<float>("scnrm2", Count(n, vectorx, rowx, incx), At(vectorx, rowx), incx);

    /// <summary>The Euclidean norm.</summary>
    public double NRM2(ComplexD[] vectorx, int n = 0, int rowx = 0, int incx = 1) =>
        Function<double>("dznrm2", Count(n, vectorx, rowx, incx), At(vectorx, rowx), incx);

    /// <summary>Adds alpha times x to y.</summary>
    public void AXPY<T>(
        T alpha, T[] vectorx, T[] vectory, int n = 0, int rowx = 0, int incx = 1, int rowy = 0,
        int incy = 1) where T : struct =>
        Call<T>("axpy", Count(n, vectorx, rowx, incx), alpha, At(vectorx, rowx), incx, At(vectory, rowy), incy);

    /// <summary>Adds x to y, times the first element of an array on the host or the device.</summary>
    public void AXPY<T>(
        T[] alpha, T[] vectorx, T[] vectory, int n = 0, int rowx = 0, int incx = 1, int rowy = 0,
        int incy = 1) where T : struct =>
        AXPY(Read(alpha, 1)[0], vectorx, vectory, n, rowx, incx, rowy, incy);

    /// <summary>Copies x to y.</summary>
    public void COPY<T>(
        T[] vectorx, T[] vectory, int n = 0, int rowx = 0, int incx = 1, int rowy = 0, int incy = 1) where T : struct =>
        Call<T>("copy", Count(n, vectorx, rowx, incx), At(vectorx, rowx), incx, At(vectory, rowy), incy);

    /// <summary>Exchanges x and y.</summary>
    public void SWAP<T>(
        T[] vectorx, T[] vectory, int n = 0, int rowx = 0, int incx = 1, int rowy = 0, int incy = 1) where T : struct =>
        Call<T>("swap", Count(n, vectorx, rowx, incx), At(vectorx, rowx), incx, At(vectory, rowy), incy);

    /// <summary>The dot product of real vectors.</summary>
    public T DOT<T>(
        T[] vectorx, T[] vectory, int n = 0, int rowx = 0, int incx = 1, int rowy = 0, int incy = 1) where T : struct =>
        Function<T>(
            LetterOf<T>() + "dot", Count(n, vectorx, rowx, incx), At(vectorx, rowx), incx, At(vectory, rowy), incy);

    /// <summary>The dot product of complex vectors.</summary>
    public T DOTU<T>(
        T[] vectorx, T[] vectory, int n = 0, int rowx = 0, int incx = 1, int rowy = 0, int incy = 1) where T : struct =>
        Function<T>(
            LetterOf<T>() + "dotu", Count(n, vectorx, rowx, incx), At(vectorx, rowx), incx, At(vectory, rowy), incy);

    /// <summary>The dot product of complex vectors, with x conjugated.</summary>
    public T DOTC<T>(
        T[] vectorx, T[] vectory, int n = 0, int rowx = 0, int incx = 1, int rowy = 0, int incy = 1) where T : struct =>
        Function<T>(
            LetterOf<T>() + "dotc", Count(n, vectorx, rowx, incx), At(vectorx, rowx), incx, At(vectory, rowy), incy);

    /// <summary>Multiplies x by alpha.</summary>
    public void SCAL<T>(T alpha, T[] vectorx, int n = 0, int rowx = 0, int incx = 1) where T : struct =>
        Call<T>("scal", Count(n, vectorx, rowx, incx), alpha, At(vectorx, rowx), incx);

    /// <summary>Multiplies x by the first element of an array on the host or the device.</summary>
    public void SCAL<T>(T[] alpha, T[] vectorx, int n = 0, int rowx = 0, int incx = 1) where T : struct =>
        SCAL(Read(alpha, 1)[0], vectorx, n, rowx, incx);

    /// <summary>Multiplies a complex x by a real alpha.</summary>
    public void SCAL(float alpha, ComplexF[] vectorx, int n = 0, int rowx = 0, int incx = 1) =>
        Call("csscal", Count(n, vectorx, rowx, incx), alpha, At(vectorx, rowx), incx);

    /// <summary>Multiplies a complex x by a real alpha.</summary>
    public void SCAL(double alpha, ComplexD[] vectorx, int n = 0, int rowx = 0, int incx = 1) =>
        Call("zdscal", Count(n, vectorx, rowx, incx), alpha, At(vectorx, rowx), incx);

    /// <summary>Rotates each pair of x and y, by a cosine and a sine.</summary>
    public void ROT<T>(
        T[] vectorx, T[] vectory, T c, T s, int n = 0, int rowx = 0, int incx = 1, int rowy = 0,
        int incy = 1) where T : struct =>
        Call<T>("rot", Count(n, vectorx, rowx, incx), At(vectorx, rowx), incx, At(vectory, rowy), incy, c, s);

    /// <summary>Rotates each pair, by a cosine and a sine in arrays on the host or the device.</summary>
    public void ROT<T>(
        T[] vectorx, T[] vectory, T[] c, T[] s, int n = 0, int rowx = 0, int incx = 1, int rowy = 0,
        int incy = 1) where T : struct =>
        ROT(vectorx, vectory, Read(c, 1)[0], Read(s, 1)[0], n, rowx, incx, rowy, incy);

    /// <summary>Rotates each pair of complex x and y, by a complex sine.</summary>
    public void ROT(
        ComplexF[] vectorx, ComplexF[] vectory, float c, ComplexF s, int n = 0, int rowx = 0, int incx = 1,
        int rowy = 0, int incy = 1) =>
        Call<ComplexF>("rot", Count(n, vectorx, rowx, incx), At(vectorx, rowx), incx, At(vectory, rowy), incy, c, s);

    /// <summary>Rotates each pair of complex x and y, by a real sine.</summary>
    public void ROT(
        ComplexF[] vectorx, ComplexF[] vectory, float c, float s, int n = 0, int rowx = 0, int incx = 1, int rowy = 0,
        int incy = 1) =>
        Call("csrot", Count(n, vectorx, rowx, incx), At(vectorx, rowx), incx, At(vectory, rowy), incy, c, s);

    /// <summary>Rotates each pair of complex x and y, by a complex sine.</summary>
    public void ROT(
        ComplexD[] vectorx, ComplexD[] vectory, double c, ComplexD s, int n = 0, int rowx = 0, int incx = 1,
        int rowy = 0, int incy = 1) =>
        Call<ComplexD>("rot", Count(n, vectorx, rowx, incx), At(vectorx, rowx), incx, At(vectory, rowy), incy, c, s);

    /// <summary>Rotates each pair of complex x and y, by a real sine.</summary>
    public void ROT(
        ComplexD[] vectorx, ComplexD[] vectory, double c, double s, int n = 0, int rowx = 0, int incx = 1, int rowy = 0,
        int incy = 1) =>
        Call("zdrot", Count(n, vectorx, rowx, incx), At(vectorx, rowx), incx, At(vectory, rowy), incy, c, s);

    /// <summary>Applies a modified rotation, given by five reals on the host or the device.</summary>
    public void ROTM<T>(
        T[] vectorx, T[] vectory, T[] param, int n = 0, int rowx = 0, int incx = 1, int rowy = 0,
        int incy = 1) where T : struct =>
        Call<T>(
            "rotm", Count(n, vectorx, rowx, incx), At(vectorx, rowx), incx, At(vectory, rowy), incy,
            Five<T>.Of(Read(param, 5)));

    /// <summary>Finds the rotation that makes b zero. The arrays are on the host or the device.</summary>
    public void ROTG<T, TReal>(T[] a, T[] b, TReal[] c, T[] s) where T : struct where TReal : struct
    {
        T[] first = Read(a, 1), second = Read(b, 1), sine = Read(s, 1);
        TReal[] cosine = Read(c, 1);
        Call<T>("rotg", first, second, cosine, sine);
        Write(first, a);
        Write(second, b);
        Write(cosine, c);
        Write(sine, s);
    }

    /// <summary>Finds the modified rotation that makes y1 zero. The arrays are on the host or the device.</summary>
    public void ROTMG<T>(T[] d1, T[] d2, T[] x1, T[] y1, T[] param) where T : struct
    {
        T[] first = Read(d1, 1), second = Read(d2, 1), x = Read(x1, 1);
        Five<T>[] rotation = [Five<T>.Of(Read(param, 5))];
        Call<T>("rotmg", first, second, x, Read(y1, 1)[0], rotation);
        Write(first, d1);
        Write(second, d2);
        Write(x, x1);
        Write(rotation[0].ToArray(), param);
    }

    private static long Count(int n, Array vector, int start, int increment)
    {
        long step = Math.Max(Math.Abs((long)increment), 1);
        return n != 0 ? n : (At(vector, start).Shape.Count + step - 1) / step;
    }

    private T[] Read<T>(T[] array, int count)
    {
        var values = new T[count];
        if (Cilica.ArrayKeys.Find(Errors.NotNull(array, "array")) != null)
            gpu.CopyFromDevice(array, 0, values, 0, count);
        else
            MathsCall.Guard(() => Array.Copy(array, values, count));
        return values;
    }

    private void Write<T>(T[] values, T[] array)
    {
        if (Cilica.ArrayKeys.Find(array) != null)
            gpu.CopyToDevice(values, 0, array, 0, values.Length);
        else
            values.CopyTo(array, 0);
    }

    private readonly struct Five<T>(T a, T b, T c, T d, T e)
    {
        public static Five<T> Of(T[] values) => new(values[0], values[1], values[2], values[3], values[4]);

        public T[] ToArray() => [a, b, c, d, e];
    }
}
