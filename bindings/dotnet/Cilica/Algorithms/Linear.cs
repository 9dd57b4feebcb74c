namespace Cilica;

/// <summary>Products of vectors and matrices, by the device's usual library or else by our own kernels.</summary>
/// <remarks>
/// Elements are <see cref="float"/>, <see cref="double"/>, or a struct of two that is a complex number.
/// <see cref="Device.LastMathLibrary"/> says what ran.
/// </remarks>
public static class Linear
{
    /// <summary>Makes the product of two matrices.</summary>
    public static DeviceArray2D<T> Multiply<T>(DeviceArray2D<T> left, DeviceArray2D<T> right) where T : struct
    {
        var shape = new Shape(Of(left).Shape.Length0, Of(right).Shape.Length1);
        return new(DeviceMemory.Make(left.Device, Layout<T>.Instance, shape, made => Multiply(left, right, new(made))));
    }

    /// <summary>Writes the product of two matrices to a third.</summary>
    public static void Multiply<T>(
        DeviceArray2D<T> left, DeviceArray2D<T> right, DeviceArray2D<T> result, Launcher? stream = null)
        where T : struct
    {
        Shape a = Of(left).Shape, b = Of(right).Shape, c = Of(result).Shape;
        if (a.Length1 != b.Length0 || c.Length0 != a.Length0 || c.Length1 != b.Length1)
            throw new ArgumentException($"Matrices of {a} and {b} have no product of {c}.");
        // BLAS takes each matrix as its transpose.
        long inner = Math.Max(a.Length1, 1), width = Math.Max(b.Length1, 1);
        MathLibrary.Blas(
            left.Device, stream, Named<T>("gemm"), 'N', 'N', c.Length1, c.Length0, a.Length1, One<T>(), right, width,
            left, inner, default(T), result, width);
    }

    /// <summary>Makes the product of a matrix and a vector.</summary>
    public static DeviceArray<T> Multiply<T>(DeviceArray2D<T> matrix, DeviceArray<T> vector) where T : struct =>
        new(DeviceMemory.Make(
            Of(matrix).Device, Layout<T>.Instance, new Shape(matrix.GetLength(0)),
            made => Multiply(matrix, vector, new(made))));

    /// <summary>Writes the product of a matrix and a vector to another vector.</summary>
    public static void Multiply<T>(
        DeviceArray2D<T> matrix, DeviceArray<T> vector, DeviceArray<T> result, Launcher? stream = null)
        where T : struct
    {
        Shape a = Of(matrix).Shape, x = Of(vector).Shape, y = Of(result).Shape;
        if (a.Length1 != x.Length0 || a.Length0 != y.Length0)
            throw new ArgumentException($"A matrix of {a} and a vector of {x} have no product of {y}.");
        // BLAS leaves the result alone when the sums are empty.
        if (x.Length0 == 0)
            (stream ?? result.Device).Clear(result);
        MathLibrary.Blas(
            matrix.Device, stream, Named<T>("gemv"), 'T', a.Length1, a.Length0, One<T>(), matrix,
            Math.Max(a.Length1, 1), vector, 1, default(T), result, 1);
    }

    /// <summary>Adds up the products of two vectors' elements, with none conjugated, and waits.</summary>
    public static T Dot<T>(DeviceArray<T> x, DeviceArray<T> y) where T : struct
    {
        var result = new T[1];
        string routine = Named<T>(typeof(T).IsPrimitive ? "dot" : "dotu");
        MathLibrary.Blas(Of(x).Device, null, routine, LengthOf(x, y), x, 1, y, 1, result);
        return result[0];
    }

    /// <summary>Adds a multiple of <paramref name="x"/> to <paramref name="y"/>.</summary>
    public static void Axpy<T>(
        T factor, DeviceArray<T> x, DeviceArray<T> y, Launcher? stream = null) where T : struct =>
        MathLibrary.Blas(Of(x).Device, stream, Named<T>("axpy"), LengthOf(x, y), factor, x, 1, y, 1);

    private static DeviceMemory Of(IDeviceArray array) => Require.NotNull(array, nameof(array)).Memory;

    private static string Named<T>(string family) => MathLibrary.LetterOf(typeof(T)) + family;

    private static long LengthOf(IDeviceArray x, IDeviceArray y) => Of(x).Shape.Count == Of(y).Shape.Count
        ? x.Memory.Shape.Count
        : throw new ArgumentException($"The vectors have {x.Memory.Shape} and {y.Memory.Shape} elements.");

    private static unsafe T One<T>() where T : struct
    {
        T one = default;
        if (MathLibrary.LetterOf(typeof(T)) is 's' or 'c')
            *(float*)&one = 1;
        else
            *(double*)&one = 1;
        return one;
    }
}
