#pragma warning disable CS1591 // The members say what they are.

namespace Cudafy.Maths.FFT;

/// <summary>What a transform takes and gives.</summary>
public enum eFFTType { Real2Complex, Complex2Real, Complex2Complex }

/// <summary>The precision of a transform.</summary>
public enum eDataType { Double, Single }

/// <summary>Whether the rows of a real transform in place are padded to the length of its complex ones.</summary>
public enum eCompatibilityMode { Native, FFTW_Padding, FFTW_Asymmetric, FFTW_All }
