#pragma warning disable CS1591, CA1822, IDE0060, IDE0161 // These exist only so that programs compile.
using Cudafy.Host;
using Cudafy.Maths.BLAS;
using Cudafy.Maths.SPARSE;
using Cudafy.Maths.SPARSE.Types;

namespace Cudafy.Maths.SPARSE.Types
{
    public enum cusparseOperation { NonTranspose, Transpose, ConjugateTranspose }

    public enum cusparseDirection { Row, Column }

    public enum cusparseIndexBase { Zero, One }

    public enum cusparseMatrixType { General, Symmetric, Hermitian, Triangular }

    public enum cusparseFillMode { Lower, Upper }

    public enum cusparseDiagType { NonUnit, Unit }

    public enum cusparseAction { Symbolic, Numeric }

    public struct cusparseSolveAnalysisInfo;

    public struct cusparseMatDescr
    {
        public cusparseMatrixType MatrixType;
        public cusparseFillMode FillMode;
        public cusparseDiagType DiagType;
        public cusparseIndexBase IndexBase;

        public static cusparseMatDescr DefaultTriangular() => new() { MatrixType = cusparseMatrixType.Triangular };
    }
}

namespace Cudafy.Maths.SPARSE
{
    /// <summary>Not supported yet. Arguments that go by reference are declared, and the rest may be anything.</summary>
    public sealed class GPGPUSPARSE : IDisposable
    {
        private GPGPUSPARSE() { }

        public static GPGPUSPARSE Create(GPGPU gpu) => throw Refusal();

        public int NNZ(params object[] arguments) => throw Refusal();

        public void Dense2CSR(params object[] arguments) => throw Refusal();

        public void CSR2Dense(params object[] arguments) => throw Refusal();

        public void Dense2CSC(params object[] arguments) => throw Refusal();

        public void CSC2Dense(params object[] arguments) => throw Refusal();

        public void CSR2CSC(params object[] arguments) => throw Refusal();

        public void COO2CSR(params object[] arguments) => throw Refusal();

        public void CSR2COO(params object[] arguments) => throw Refusal();

        public void AXPY(params object[] arguments) => throw Refusal();

        public void AXPY<T>(ref T alpha, params object[] arguments) => throw Refusal();

        public T DOT<T>(T[] vectorx, params object[] arguments) => throw Refusal();

        public void GTHR(params object[] arguments) => throw Refusal();

        public void GTHRZ(params object[] arguments) => throw Refusal();

        public void ROT(params object[] arguments) => throw Refusal();

        public void ROT<T>(T[] x, int[] index, T[] y, ref T c, ref T s, params object[] arguments) => throw Refusal();

        public void SCTR(params object[] arguments) => throw Refusal();

        public void CSRMV(params object[] arguments) => throw Refusal();

        public void CSRMV<T>(
            int m, int n, int nnz, ref T alpha, T[] values, int[] rows, int[] columns, T[] x, ref T beta,
            params object[] arguments) => throw Refusal();

        public void CSRMM(params object[] arguments) => throw Refusal();

        public void CSRMM<T>(
            int m, int k, int n, int nnz, ref T alpha, T[] values, int[] rows, int[] columns, T[] B, ref T beta,
            params object[] arguments) => throw Refusal();

        public void CreateSolveAnalysisInfo(ref cusparseSolveAnalysisInfo info) => throw Refusal();

        public void DestroySolveAnalysisInfo(cusparseSolveAnalysisInfo info) => throw Refusal();

        public void CSRSV_ANALYSIS(params object[] arguments) => throw Refusal();

        public void CSRSV_SOLVE(params object[] arguments) => throw Refusal();

        public void CSRSV_SOLVE<T>(int m, ref T alpha, params object[] arguments) => throw Refusal();

        public void Dispose() { }

        internal static CudafyMathException Refusal() => new(RefusedFeatures.Sparse);
    }
}

namespace Cudafy.Maths.LA
{
    public sealed class SolveResult
    {
        public bool IsSuccess { get; set; }

        public int IterateCount { get; set; }

        public float LastError { get; set; }
    }

    /// <summary>Not supported yet.</summary>
    public sealed class Solver
    {
        public Solver(GPGPU gpu, GPGPUBLAS blas, GPGPUSPARSE sparse) => throw GPGPUSPARSE.Refusal();

        public SolveResult CG(params object[] arguments) => throw GPGPUSPARSE.Refusal();

        public SolveResult CGPreconditioned(params object[] arguments) => throw GPGPUSPARSE.Refusal();

        public SolveResult BiCGSTAB(params object[] arguments) => throw GPGPUSPARSE.Refusal();
    }
}
