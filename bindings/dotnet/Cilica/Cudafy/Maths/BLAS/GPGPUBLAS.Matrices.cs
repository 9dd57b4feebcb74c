using Cudafy.Maths.BLAS.Types;
using static Cudafy.Maths.BLAS.Types.cublasDiagType;
using static Cudafy.Maths.BLAS.Types.cublasFillMode;
using static Cudafy.Maths.BLAS.Types.cublasOperation;
using static Cudafy.Maths.BLAS.Types.cublasSideMode;

namespace Cudafy.Maths.BLAS;

// Levels 2 and 3. A prime marks a transpose.
public sealed partial class GPGPUBLAS
{
    /// <summary>y = alpha A x + beta y, for a band matrix.</summary>
    public void GBMV<T>(
        int m, int n, int kl, int ku, T alpha, T[] A, T[] x, T beta, T[] y, cublasOperation trans = N, int lda = 0,
        int incx = 1, int incy = 1) where T : struct =>
        Call<T>("gbmv", trans, m, n, kl, ku, alpha, At(A), Or(lda, kl + ku + 1), At(x), incx, beta, At(y), incy);

    /// <summary>y = alpha A x + beta y.</summary>
    public void GEMV<T>(
        int m, int n, T alpha, T[] A, T[] x, T beta, T[] y, cublasOperation op = N, int lda = 0, int incx = 1,
        int incy = 1) where T : struct =>
        Call<T>("gemv", op, m, n, alpha, At(A), Or(lda, m), At(x), incx, beta, At(y), incy);

    /// <summary>A += alpha x y'.</summary>
    public void GER<T>(
        int m, int n, T alpha, T[] x, T[] y, T[] A, int lda = 0, int incx = 1, int incy = 1) where T : struct =>
        Call<T>("ger", m, n, alpha, At(x), incx, At(y), incy, At(A), Or(lda, m));

    /// <summary>y = alpha A x + beta y, for a symmetric band matrix.</summary>
    public void SBMV<T>(
        int n, int k, T alpha, T[] A, T[] x, T beta, T[] y, cublasFillMode uplo = Lower, int lda = 0, int incx = 1,
        int incy = 1) where T : struct =>
        Call<T>("sbmv", uplo, n, k, alpha, At(A), Or(lda, k + 1), At(x), incx, beta, At(y), incy);

    /// <summary>y = alpha A x + beta y, for a packed symmetric matrix.</summary>
    public void SPMV<T>(
        int n, T alpha, T[] Ap, T[] x, T beta, T[] y, cublasFillMode uplo = Lower, int incx = 1,
        int incy = 1) where T : struct =>
        Call<T>("spmv", uplo, n, alpha, At(Ap), At(x), incx, beta, At(y), incy);

    /// <summary>A += alpha x x', for a packed symmetric matrix.</summary>
    public void SPR<T>(int n, T alpha, T[] x, T[] ap, cublasFillMode uplo = Lower, int incx = 1) where T : struct =>
        Call<T>("spr", uplo, n, alpha, At(x), incx, At(ap));

    /// <summary>A += alpha (x y' + y x'), for a packed symmetric matrix.</summary>
    public void SPR2<T>(
        int n, T alpha, T[] x, T[] y, T[] ap, cublasFillMode uplo = Lower, int incx = 1,
        int incy = 1) where T : struct =>
        Call<T>("spr2", uplo, n, alpha, At(x), incx, At(y), incy, At(ap));

    /// <summary>y = alpha A x + beta y, for a symmetric matrix.</summary>
    public void SYMV<T>(
        int n, T alpha, T[] A, T[] x, T beta, T[] y, cublasFillMode uplo = Lower, int lda = 0, int incx = 1,
        int incy = 1) where T : struct =>
        Call<T>("symv", uplo, n, alpha, At(A), Or(lda, n), At(x), incx, beta, At(y), incy);

    /// <summary>A += alpha x x', for a symmetric matrix.</summary>
    public void SYR<T>(
        int n, T alpha, T[] x, T[] A, cublasFillMode uplo = Lower, int lda = 0, int incx = 1) where T : struct =>
        Call<T>("syr", uplo, n, alpha, At(x), incx, At(A), Or(lda, n));

    /// <summary>A += alpha (x y' + y x'), for a symmetric matrix.</summary>
    public void SYR2<T>(
        int n, T alpha, T[] x, T[] y, T[] A, cublasFillMode uplo = Lower, int lda = 0, int incx = 1,
        int incy = 1) where T : struct =>
        Call<T>("syr2", uplo, n, alpha, At(x), incx, At(y), incy, At(A), Or(lda, n));

    /// <summary>x = A x, for a triangular band matrix.</summary>
    public void TBMV<T>(
        int n, int k, T[] A, T[] x, cublasOperation trans = N, cublasFillMode uplo = Lower,
        cublasDiagType diag = NonUnit, int lda = 0, int incx = 1) where T : struct =>
        Call<T>("tbmv", uplo, trans, diag, n, k, At(A), Or(lda, k + 1), At(x), incx);

    /// <summary>x = A x, for a packed triangular matrix.</summary>
    public void TPMV<T>(
        int n, T[] AP, T[] x, cublasOperation trans = N, cublasFillMode uplo = Lower, cublasDiagType diag = NonUnit,
        int incx = 1) where T : struct =>
        Call<T>("tpmv", uplo, trans, diag, n, At(AP), At(x), incx);

    /// <summary>x = A x, for a triangular matrix.</summary>
    public void TRMV<T>(
        int n, T[] A, T[] x, cublasOperation trans = N, cublasFillMode uplo = Lower, cublasDiagType diag = NonUnit,
        int lda = 0, int incx = 1) where T : struct =>
        Call<T>("trmv", uplo, trans, diag, n, At(A), Or(lda, n), At(x), incx);

    /// <summary>Solves A x = b in place, for a triangular band matrix.</summary>
    public void TBSV<T>(
        int n, int k, T[] A, T[] x, cublasOperation trans = N, cublasFillMode uplo = Lower,
        cublasDiagType diag = NonUnit, int lda = 0, int incx = 1) where T : struct =>
        Call<T>("tbsv", uplo, trans, diag, n, k, At(A), Or(lda, k + 1), At(x), incx);

    /// <summary>Solves A x = b in place, for a packed triangular matrix.</summary>
    public void TPSV<T>(
        int n, T[] AP, T[] x, cublasOperation trans = N, cublasFillMode uplo = Lower, cublasDiagType diag = NonUnit,
        int incx = 1) where T : struct =>
        Call<T>("tpsv", uplo, trans, diag, n, At(AP), At(x), incx);

    /// <summary>Solves A x = b in place, for a triangular matrix.</summary>
    public void TRSV<T>(
        int n, T[] A, T[] x, cublasOperation trans = N, cublasFillMode uplo = Lower, cublasDiagType diag = NonUnit,
        int lda = 0, int incx = 1) where T : struct =>
        Call<T>("trsv", uplo, trans, diag, n, At(A), Or(lda, n), At(x), incx);

    /// <summary>C = alpha A B + beta C, where A is m by k and B is k by n. Mind the order of the sizes.</summary>
    public void GEMM<T>(
        int m, int k, int n, T alpha, T[] A, T[] B, T beta, T[] C, cublasOperation transa = N,
        cublasOperation transb = N, int lda = 0, int ldb = 0, int ldc = 0) where T : struct =>
        Call<T>(
            "gemm", transa, transb, m, n, k, alpha, At(A), Or(lda, transa == N ? m : k), At(B), Or(ldb,
            transb == N ? k : n), beta, At(C), Or(ldc, m));

    /// <summary>C = alpha A B + beta C, or with B A, for a symmetric A.</summary>
    public void SYMM<T>(
        int m, int n, T alpha, T[] A, T[] B, T beta, T[] C, cublasSideMode side = Left, cublasFillMode uplo = Lower,
        int lda = 0, int ldb = 0, int ldc = 0) where T : struct =>
        Call<T>(
            "symm", side, uplo, m, n, alpha, At(A), Or(lda, side == Left ? m : n), At(B), Or(ldb, m), beta, At(C),
            Or(ldc, m));

    /// <summary>C = alpha A A' + beta C, for a symmetric C.</summary>
    public void SYRK<T>(
        int n, int k, T alpha, T[] A, T beta, T[] C, cublasOperation trans = N, cublasFillMode uplo = Lower,
        int lda = 0, int ldc = 0) where T : struct =>
        Call<T>("syrk", uplo, trans, n, k, alpha, At(A), Or(lda, trans == N ? n : k), beta, At(C), Or(ldc, n));

    /// <summary>C = alpha (A B' + B A') + beta C, for a symmetric C.</summary>
    public void SYR2K<T>(
        int n, int k, T alpha, T[] A, T[] B, T beta, T[] C, cublasOperation trans = N, cublasFillMode uplo = Lower,
        int lda = 0, int ldb = 0, int ldc = 0) where T : struct =>
        Call<T>(
            "syr2k", uplo, trans, n, k, alpha, At(A), Or(lda, trans == N ? n : k), At(B), Or(ldb, trans == N ? n : k),
            beta, At(C), Or(ldc, n));

    /// <summary>Solves A X = alpha B, or X A, in place, for a triangular A.</summary>
    public void TRSM<T>(
        int m, int n, T alpha, T[] A, T[] B, cublasSideMode side = Left, cublasOperation trans = N,
        cublasFillMode uplo = Lower, cublasDiagType diag = NonUnit, int lda = 0, int ldb = 0) where T : struct =>
        Call<T>("trsm", side, uplo, trans, diag, m, n, alpha, At(A), Or(lda, side == Left ? m : n), At(B), Or(ldb, m));

    /// <summary>C = alpha A B, or with B A, for a triangular A. C may be B.</summary>
    public void TRMM<T>(
        int m, int n, T alpha, T[] A, T[] B, T[] C, cublasSideMode side = Left, cublasOperation trans = N,
        cublasFillMode uplo = Lower, cublasDiagType diag = NonUnit, int lda = 0, int ldb = 0, int ldc = 0)
        where T : struct
    {
        // The routine works in place, and on a copy C is safe until it has succeeded.
        T[] product = gpu.Allocate<T>(checked(Math.Max(m, 1) * Math.Max(n, 1)));
        try
        {
            CopyColumns(m, n, B, Or(ldb, m), product, m);
            Call<T>(
                "trmm", side, uplo, trans, diag, m, n, alpha, At(A), Or(lda, side == Left ? m : n), At(product),
                Or(0, m));
            CopyColumns(m, n, product, m, C, Or(ldc, m));
        }
        finally
        {
            gpu.Free(product);
        }
    }

    private void CopyColumns<T>(int m, int n, T[] source, int sourceStep, T[] target, int targetStep)
    {
        if (sourceStep < m || targetStep < m || At(target).Shape.Count < ((n - 1L) * targetStep) + m)
            throw new CudafyMathException($"B or C does not hold a matrix of {m} by {n} with that leading dimension.");
        bool isDense = sourceStep == m && targetStep == m;
        for (int column = 0; column < (isDense ? 1 : n); column++)
            gpu.CopyOnDevice(source, column * sourceStep, target, column * targetStep, isDense ? m * n : m);
    }
}
