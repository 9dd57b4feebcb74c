// No exception is ever constructed: `throw` reports its type and its literal message. These are the ones that this
// library throws; a kernel can throw any other.
namespace System;

public class Exception;

public sealed class InvalidCastException : Exception;

public sealed class ArgumentOutOfRangeException : Exception
{
    public ArgumentOutOfRangeException(string parameter, string message)
    {
    }
}
