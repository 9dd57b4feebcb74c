#pragma warning disable CS1591 // The members are cuBLAS's, and say what they are.

namespace Cudafy.Maths.BLAS.Types;

/// <summary>Whether a matrix is taken as it is, transposed, or transposed and conjugated.</summary>
public enum cublasOperation { N, T, C }

/// <summary>Which triangle of a matrix is stored.</summary>
public enum cublasFillMode { Lower, Upper }

/// <summary>On which side of the product the special matrix stands.</summary>
public enum cublasSideMode { Left, Right }

/// <summary>Whether a triangular matrix's diagonal is read, or taken as ones.</summary>
public enum cublasDiagType { NonUnit, Unit }
