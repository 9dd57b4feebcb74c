using System.Globalization;

namespace Cudafy;

/// <summary>The base of the errors of the CUDAfy API. The Cilica error behind one is its inner exception.</summary>
public class CudafyException : Exception
{
    /// <summary>Makes an exception with a message.</summary>
    public CudafyException(string message) : base(message) { }

    /// <summary>Makes an exception with a message and a cause.</summary>
    public CudafyException(string message, Exception inner) : base(message, inner) { }

    /// <summary>Makes an exception with a cause and a message.</summary>
    public CudafyException(Exception inner, string message) : base(message, inner) { }

    /// <summary>Makes an exception with a formatted message.</summary>
    public CudafyException(string format, params object[] args)
        : base(string.Format(CultureInfo.CurrentCulture, format, args)) { }
}

/// <summary>A marked member cannot be translated.</summary>
public class CudafyLanguageException : CudafyException
{
    /// <summary>Makes an exception with a message.</summary>
    public CudafyLanguageException(string message) : base(message) { }

    /// <summary>Makes an exception with a message and a cause.</summary>
    public CudafyLanguageException(string message, Exception inner) : base(message, inner) { }

    /// <summary>Makes an exception with a cause and a message.</summary>
    public CudafyLanguageException(Exception inner, string message) : base(message, inner) { }

    /// <summary>Makes an exception with a formatted message.</summary>
    public CudafyLanguageException(string format, params object[] args) : base(format, args) { }
}

/// <summary>The driver rejected a kernel.</summary>
public class CudafyCompileException : CudafyException
{
    /// <summary>Makes an exception with a message.</summary>
    public CudafyCompileException(string message) : base(message) { }

    /// <summary>Makes an exception with a message and a cause.</summary>
    public CudafyCompileException(string message, Exception inner) : base(message, inner) { }

    /// <summary>Makes an exception with a cause and a message.</summary>
    public CudafyCompileException(Exception inner, string message) : base(message, inner) { }

    /// <summary>Makes an exception with a formatted message.</summary>
    public CudafyCompileException(string format, params object[] args) : base(format, args) { }
}

/// <summary>Never thrown by Cilica. It is here for the programs that catch it.</summary>
public class CudafyFatalException : Exception
{
    /// <summary>Makes an exception with a message.</summary>
    public CudafyFatalException(string message) : base(message) { }

    /// <summary>Makes an exception with a message and a cause.</summary>
    public CudafyFatalException(string message, Exception inner) : base(message, inner) { }
}
