namespace Cudafy;

/// <summary>The base of the errors of the CUDAfy API. The Cilica error behind one is its inner exception.</summary>
public class CudafyException : Exception
{
    /// <summary>Makes an exception with a message.</summary>
    public CudafyException(string message) : base(message) { }

    /// <summary>Makes an exception with a message and a cause.</summary>
    public CudafyException(string message, Exception inner) : base(message, inner) { }
}

/// <summary>A marked member cannot be translated.</summary>
public class CudafyLanguageException : CudafyException
{
    /// <summary>Makes an exception with a message.</summary>
    public CudafyLanguageException(string message) : base(message) { }

    /// <summary>Makes an exception with a message and a cause.</summary>
    public CudafyLanguageException(string message, Exception inner) : base(message, inner) { }
}

/// <summary>The driver rejected a kernel.</summary>
public class CudafyCompileException : CudafyException
{
    /// <summary>Makes an exception with a message.</summary>
    public CudafyCompileException(string message) : base(message) { }

    /// <summary>Makes an exception with a message and a cause.</summary>
    public CudafyCompileException(string message, Exception inner) : base(message, inner) { }
}
