using Cilica;

namespace Cudafy.Host;

public abstract partial class GPGPU
{
    /// <summary>Gives a view of device memory with another shape or element type. Nothing is copied.</summary>
    /// <remarks>An offset counts elements of the source. Freeing the source ends its views.</remarks>
    public U[] Cast<T, U>(int offset, T[] devArray, int n) => (U[])View<U>(devArray, offset, () => new(n));

    /// <inheritdoc cref="Cast{T, U}(int, T[], int)"/>
    public T[] Cast<T>(int offset, T[] devArray, int n) => (T[])View<T>(devArray, offset, () => new(n));

    /// <inheritdoc cref="Cast{T, U}(int, T[], int)"/>
    public U[] Cast<T, U>(T[] devArray, int n) => (U[])View<U>(devArray, 0, () => new(n));

    /// <inheritdoc cref="Cast{T, U}(int, T[], int)"/>
    public T[] Cast<T>(T[] devArray, int n) => (T[])View<T>(devArray, 0, () => new(n));

    /// <inheritdoc cref="Cast{T, U}(int, T[], int)"/>
    public U[,] Cast<T, U>(int offset, T[] devArray, int x, int y) => (U[,])View<U>(devArray, offset, () => new(x, y));

    /// <inheritdoc cref="Cast{T, U}(int, T[], int)"/>
    public T[,] Cast<T>(int offset, T[] devArray, int x, int y) => (T[,])View<T>(devArray, offset, () => new(x, y));

    /// <inheritdoc cref="Cast{T, U}(int, T[], int)"/>
    public U[,] Cast<T, U>(T[] devArray, int x, int y) => (U[,])View<U>(devArray, 0, () => new(x, y));

    /// <inheritdoc cref="Cast{T, U}(int, T[], int)"/>
    public T[,] Cast<T>(T[] devArray, int x, int y) => (T[,])View<T>(devArray, 0, () => new(x, y));

    /// <inheritdoc cref="Cast{T, U}(int, T[], int)"/>
    public U[,,] Cast<T, U>(int offset, T[] devArray, int x, int y, int z) =>
        (U[,,])View<U>(devArray, offset, () => new(x, y, z));

    /// <inheritdoc cref="Cast{T, U}(int, T[], int)"/>
    public T[,,] Cast<T>(int offset, T[] devArray, int x, int y, int z) =>
        (T[,,])View<T>(devArray, offset, () => new(x, y, z));

    /// <inheritdoc cref="Cast{T, U}(int, T[], int)"/>
    public U[,,] Cast<T, U>(T[] devArray, int x, int y, int z) => (U[,,])View<U>(devArray, 0, () => new(x, y, z));

    /// <inheritdoc cref="Cast{T, U}(int, T[], int)"/>
    public T[,,] Cast<T>(T[] devArray, int x, int y, int z) => (T[,,])View<T>(devArray, 0, () => new(x, y, z));

    /// <inheritdoc cref="Cast{T, U}(int, T[], int)"/>
    public U[] Cast<T, U>(int offset, T[,] devArray, int n) => (U[])View<U>(devArray, offset, () => new(n));

    /// <inheritdoc cref="Cast{T, U}(int, T[], int)"/>
    public T[] Cast<T>(int offset, T[,] devArray, int n) => (T[])View<T>(devArray, offset, () => new(n));

    /// <inheritdoc cref="Cast{T, U}(int, T[], int)"/>
    public U[] Cast<T, U>(T[,] devArray, int n) => (U[])View<U>(devArray, 0, () => new(n));

    /// <inheritdoc cref="Cast{T, U}(int, T[], int)"/>
    public T[] Cast<T>(T[,] devArray, int n) => (T[])View<T>(devArray, 0, () => new(n));

    /// <inheritdoc cref="Cast{T, U}(int, T[], int)"/>
    public U[,] Cast<T, U>(int offset, T[,] devArray, int x, int y) => (U[,])View<U>(devArray, offset, () => new(x, y));

    /// <inheritdoc cref="Cast{T, U}(int, T[], int)"/>
    public T[,] Cast<T>(int offset, T[,] devArray, int x, int y) => (T[,])View<T>(devArray, offset, () => new(x, y));

    /// <inheritdoc cref="Cast{T, U}(int, T[], int)"/>
    public U[,] Cast<T, U>(T[,] devArray, int x, int y) => (U[,])View<U>(devArray, 0, () => new(x, y));

    /// <inheritdoc cref="Cast{T, U}(int, T[], int)"/>
    public T[,] Cast<T>(T[,] devArray, int x, int y) => (T[,])View<T>(devArray, 0, () => new(x, y));

    /// <inheritdoc cref="Cast{T, U}(int, T[], int)"/>
    public U[] Cast<T, U>(int offset, T[,,] devArray, int n) => (U[])View<U>(devArray, offset, () => new(n));

    /// <inheritdoc cref="Cast{T, U}(int, T[], int)"/>
    public T[] Cast<T>(int offset, T[,,] devArray, int n) => (T[])View<T>(devArray, offset, () => new(n));

    /// <inheritdoc cref="Cast{T, U}(int, T[], int)"/>
    public U[] Cast<T, U>(T[,,] devArray, int n) => (U[])View<U>(devArray, 0, () => new(n));

    /// <inheritdoc cref="Cast{T, U}(int, T[], int)"/>
    public T[] Cast<T>(T[,,] devArray, int n) => (T[])View<T>(devArray, 0, () => new(n));

    /// <inheritdoc cref="Cast{T, U}(int, T[], int)"/>
    public U[,,] Cast<T, U>(int offset, T[,,] devArray, int x, int y, int z) =>
        (U[,,])View<U>(devArray, offset, () => new(x, y, z));

    /// <inheritdoc cref="Cast{T, U}(int, T[], int)"/>
    public T[,,] Cast<T>(int offset, T[,,] devArray, int x, int y, int z) =>
        (T[,,])View<T>(devArray, offset, () => new(x, y, z));

    /// <inheritdoc cref="Cast{T, U}(int, T[], int)"/>
    public U[,,] Cast<T, U>(T[,,] devArray, int x, int y, int z) => (U[,,])View<U>(devArray, 0, () => new(x, y, z));

    /// <inheritdoc cref="Cast{T, U}(int, T[], int)"/>
    public T[,,] Cast<T>(T[,,] devArray, int x, int y, int z) => (T[,,])View<T>(devArray, 0, () => new(x, y, z));

    private Array View<T>(Array devArray, int offset, Func<Shape> shape)
    {
        lock (gate)
        {
            DeviceMemory source = OwnMemoryOf(devArray);
            long bytes = (long)offset * source.Layout.Size;
            return Register(Errors.Guard(() => source.View(Layout<T>.Instance, shape(), bytes)));
        }
    }
}
