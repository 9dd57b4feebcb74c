using static Cilica.Interop.cilica_status;

namespace Cilica.Interop;

/// <summary>Turns the status codes of the C ABI into exceptions.</summary>
internal static unsafe class Status
{
    /// <summary>Must directly follow the call: the cause is kept for each thread.</summary>
    public static void Check(this cilica_status status)
    {
        if (status != CILICA_OK)
            throw ToException(status);
    }

    private static Exception ToException(cilica_status status)
    {
        string message = Utf8.Decode(cilica_last_error());
        return status switch
        {
            CILICA_ERROR_INVALID_ARGUMENT => new ArgumentException(message),
            CILICA_ERROR_INVALID_HANDLE => new ObjectDisposedException(null, message),
            CILICA_ERROR_NO_DEVICE => new DeviceNotFoundException(message),
            CILICA_ERROR_NOT_FOUND or CILICA_ERROR_BAD_FILE or CILICA_ERROR_UNSUPPORTED =>
                new KernelTranslationException(message),
            CILICA_ERROR_COMPILE => new KernelCompileException(message),
            CILICA_ERROR_OUT_OF_MEMORY => new DeviceOutOfMemoryException(message),
            CILICA_ERROR_KERNEL_FAULT => LastFault(message),
            CILICA_ERROR_DEVICE_LOST => new DeviceLostException(message),
            _ => new CilicaException(message),
        };
    }

    private static KernelFaultException LastFault(string message)
    {
        var fault = new cilica_fault { struct_size = (uint)sizeof(cilica_fault) };
        cilica_last_fault(&fault).Check();
        return new KernelFaultException(message, fault);
    }
}
