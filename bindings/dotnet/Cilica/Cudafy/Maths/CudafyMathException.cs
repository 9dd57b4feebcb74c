using Cudafy.Host;

namespace Cudafy.Maths;

/// <summary>A call of a maths library failed.</summary>
public class CudafyMathException : CudafyHostException
{
    /// <summary>Makes an exception with a message.</summary>
    public CudafyMathException(string message) : base(message) { }

    /// <summary>Makes an exception with a message and a cause.</summary>
    public CudafyMathException(string message, Exception inner) : base(message, inner) { }
}
