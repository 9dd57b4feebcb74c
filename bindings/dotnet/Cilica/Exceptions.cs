namespace Cilica;

/// <summary>A device or its driver failed. Misuse of the API raises the usual .NET exceptions instead.</summary>
public class CilicaException : Exception
{
    internal CilicaException(string message, Exception? cause = null) : base(message, cause) { }
}

/// <summary>The device asked for is absent. The message lists those present, and why others are not.</summary>
public sealed class DeviceNotFoundException : CilicaException
{
    internal DeviceNotFoundException(string message) : base(message) { }
}

/// <summary>An allocation does not fit. The device stays usable.</summary>
public sealed class DeviceOutOfMemoryException : CilicaException
{
    internal DeviceOutOfMemoryException(string message) : base(message) { }
}

/// <summary>The device is unusable until the process restarts.</summary>
public sealed class DeviceLostException : CilicaException
{
    internal DeviceLostException(string message) : base(message) { }
}

/// <summary>A method cannot become a kernel. The message names what is in the way.</summary>
public sealed class KernelTranslationException : CilicaException
{
    internal KernelTranslationException(string message) : base(message) { }
}

/// <summary>The driver rejected a kernel. The message holds the driver's log.</summary>
public sealed class KernelCompileException : CilicaException
{
    internal KernelCompileException(string message) : base(message) { }
}
