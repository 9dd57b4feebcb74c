namespace Cudafy.Host;

/// <summary>A call on a device failed, or a kernel faulted.</summary>
public class CudafyHostException : CudafyException
{
    /// <summary>Makes an exception with a message.</summary>
    public CudafyHostException(string message) : base(message) { }

    /// <summary>Makes an exception with a message and a cause.</summary>
    public CudafyHostException(string message, Exception inner) : base(message, inner) { }

    /// <summary>Makes an exception with a cause and a message.</summary>
    public CudafyHostException(Exception inner, string message) : base(message, inner) { }

    /// <summary>Makes an exception with a formatted message.</summary>
    public CudafyHostException(string format, params object[] args) : base(format, args) { }
}
