using System.Reflection;

namespace Cilica;

/// <summary>A static method, translated for every device. Each method is translated once.</summary>
public sealed unsafe class Kernel
{
    private Delegate? singleDelegate;

    internal Kernel(KernelAssembly assembly, MethodInfo method, NativeHandle handle)
    {
        Method = method;
        Handle = handle;

        uint count;
        cilica_kernel_get_parameter_count(handle.Value, &count).Check();
        var fields = new List<StaticField>();
        for (uint index = 0; index < count; index++)
        {
            var parameter = new cilica_parameter { struct_size = (uint)sizeof(cilica_parameter) };
            cilica_kernel_get_parameter(handle.Value, index, &parameter).Check();
            if ((parameter.flags & (uint)cilica_parameter_flag.CILICA_PARAMETER_STATIC_FIELD) != 0)
                fields.Add(StaticField.Create(assembly, parameter));
        }
        StaticFields = [.. fields];

        // Compared by name, as the translator does, so that this layer knows nothing of the one above it.
        Parameters = [.. method.GetParameters()
            .Where(parameter => parameter.ParameterType.FullName != "Cudafy.GThread")
            .Select(parameter => new KernelParameter(parameter))];
    }

    /// <summary>The method that was translated.</summary>
    public MethodInfo Method { get; }

    internal NativeHandle Handle { get; }

    internal KernelParameter[] Parameters { get; }

    internal StaticField[] StaticFields { get; }

    /// <summary>Translates a static void method.</summary>
    /// <exception cref="KernelTranslationException">The method cannot run on a device.</exception>
    public static Kernel From(Delegate method)
    {
        Kernel kernel = From((method ?? throw new ArgumentNullException(nameof(method))).Method);

        // Method names only the last of several. Listing them allocates, so a delegate that passed is remembered.
        if (!method.Equals(kernel.singleDelegate))
        {
            kernel.singleDelegate = method.GetInvocationList().Length == 1
                ? method
                : throw new KernelTranslationException("The delegate holds several methods. Launch each in turn.");
        }
        return kernel;
    }

    /// <inheritdoc cref="From(Delegate)"/>
    public static Kernel From(MethodInfo method) =>
        KernelAssembly.Of((method ?? throw new ArgumentNullException(nameof(method))).Module).GetKernel(method);

    /// <summary>The PTX for a CUDA device, or for a typical one, which needs no driver.</summary>
    public string GetPtx(Device? device = null) => GetCode(cilica_language.CILICA_LANGUAGE_PTX, device);

    /// <summary>The OpenCL C for an OpenCL device, or for a typical one, which needs no driver.</summary>
    public string GetOpenCLSource(Device? device = null) => GetCode(cilica_language.CILICA_LANGUAGE_OPENCL_C, device);

    /// <summary>Compiles the kernel for a device now, so that its first launch there need not.</summary>
    public void Prepare(Device device)
    {
        cilica_kernel_prepare(Handle.Value, (device ?? throw new ArgumentNullException(nameof(device))).Handle, null)
            .Check();
        GC.KeepAlive(this);
    }

    /// <summary>The kernel's name, as "Type.Method".</summary>
    public override string ToString() => NameOf(Method);

    internal static string NameOf(MemberInfo member) => $"{member.DeclaringType?.Name}.{member.Name}";

    private string GetCode(cilica_language language, Device? device)
    {
        byte* text;
        cilica_kernel_get_code(Handle.Value, language, device?.Handle ?? 0, &text).Check();
        GC.KeepAlive(this);
        return Utf8.Decode(text);
    }
}
