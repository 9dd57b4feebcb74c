using System.Reflection;

namespace Cilica;

/// <summary>A static method, translated for every device. Each method is translated once.</summary>
public sealed unsafe partial class Kernel
{
#if !NET
    // Listing a delegate's methods allocates, so the last one that passed is remembered.
    private static Delegate? lastSingle;
#endif

    // Null for a kernel that was made for the Emulator.
    private readonly NativeHandle? handle;
    private readonly Action<PendingLaunch, object?>? addFields;
    private readonly string? recordedName;

    internal Kernel(KernelAssembly assembly, MethodInfo method, NativeHandle handle, ObjectTypes? objects)
    {
        LoadedMethod = method;
        Objects = objects;
        this.handle = handle;

        Parameters = objects != null ? [] : ParametersOf(method);

        cilica_parameter[] described = Describe(handle);
        var fields = new List<FieldPath>();
        for (uint index = 0; index < described.Length; index++)
        {
            cilica_parameter parameter = described[index];
            FieldPath From(Type origin) => new(handle, index, parameter, origin);
            if (parameter.origin == cilica_parameter_origin.CILICA_ORIGIN_STATIC_FIELD)
                fields.Add(From(assembly.GetType(Utf8.Decode(parameter.declaring_type))));
            else if (parameter.origin == cilica_parameter_origin.CILICA_ORIGIN_TARGET)
                fields.Add(new FieldPath(handle, index, parameter, method.DeclaringType!, objects));
            else if (parameter.path_length != 0)
                Parameters[parameter.argument].Members.Add(From(Parameters[parameter.argument].ElementType));
            else if (parameter.role == cilica_parameter_role.CILICA_ROLE_ROWS)
                Parameters[parameter.argument].WritesRows = KernelParameter.MayBeWritten(parameter);
        }
        addFields = fields.Count == 0 ? null : FieldPath.Compile<object?>(fields);
    }

    /// <summary>The method that was translated.</summary>
    public MethodInfo Method => LoadedMethod ?? throw new KernelTranslationException(
        $"{this} came from a module file, and this program does not have its method. Launch it by name on a GPU or "
        + "the CPU device, or add its assembly.");

    /// <summary>Null for a kernel of a module file, when the program does not have its method.</summary>
    internal MethodInfo? LoadedMethod { get; }

    /// <summary>What a loop body was translated for. Null for any other kernel.</summary>
    internal ObjectTypes? Objects { get; }

    internal NativeHandle Handle => handle ?? From(Method).Handle;

    internal KernelParameter[] Parameters { get; }

    /// <summary>Translates a static void method.</summary>
    /// <exception cref="KernelTranslationException">The method cannot run on a device.</exception>
    public static Kernel From(Delegate method) => From(MethodOf(method, nameof(method)));

    /// <inheritdoc cref="From(Delegate)"/>
    public static Kernel From(MethodInfo method) =>
        KernelAssembly.Of((method ?? throw new ArgumentNullException(nameof(method))).Module).GetKernel(method);

    /// <summary>Translates the body of a <c>For</c> loop, to see its code or to prepare it.</summary>
    /// <exception cref="KernelTranslationException">The body cannot run on a device.</exception>
    public static Kernel FromLoopBody(Delegate body)
    {
        MethodInfo method = UnboundMethodOf(body, nameof(body));
        return KernelAssembly.Of(method.Module).GetLoopBody(method, body.Target);
    }

    /// <summary>The PTX for a CUDA device, or for a typical one, which needs no driver.</summary>
    public string GetPtx(Device? device = null) => GetCode(cilica_language.CILICA_LANGUAGE_PTX, device);

    /// <summary>The OpenCL C for an OpenCL device, or for a typical one, which needs no driver.</summary>
    public string GetOpenCLSource(Device? device = null) => GetCode(cilica_language.CILICA_LANGUAGE_OPENCL_C, device);

    /// <summary>Compiles the kernel for a device now, so that its first launch there need not.</summary>
    public void Prepare(Device device)
    {
        if (Require.NotNull(device, nameof(device)).Kind != DeviceKind.Emulator)
            cilica_kernel_prepare(Handle.Value, device.Handle, null).Check();
        GC.KeepAlive(this);
    }

    /// <summary>Says how many threads the CPU device runs at once in SIMD lanes and, if that is one, why.</summary>
    public string DescribeLanes()
    {
        var properties = new cilica_kernel_properties { struct_size = (uint)sizeof(cilica_kernel_properties) };
        cilica_kernel_prepare(Handle.Value, Device.Get(DeviceKind.Cpu).Handle, &properties).Check();
        string note = Utf8.Decode(properties.lane_note);
        GC.KeepAlive(this);
        return note;
    }

    /// <summary>The kernel's name, as "Type.Method".</summary>
    public override string ToString() => recordedName ?? NameOf(Method);

    internal static string NameOf(MemberInfo member) => $"{member.DeclaringType?.Name}.{member.Name}";

    /// <summary>Translates a function that an algorithm inlines. The delegate itself is the kernel's target.</summary>
    internal static Kernel FromOperator(Delegate function)
    {
        MethodInfo method = UnboundMethodOf(function, nameof(function));
        // The translator has a class library of its own, which any module reaches.
        Module home = AssemblyFinder.IsClassLibrary(method.Module) ? typeof(Kernel).Module : method.Module;
        return KernelAssembly.Of(home).GetOperator(function);
    }

    /// <summary>Adds the static fields that the kernel reads, and those of a loop body's target.</summary>
    internal void AddFields(PendingLaunch launch, object? target) => addFields?.Invoke(launch, target);

    private static KernelParameter[] ParametersOf(MethodInfo method) =>
        [.. method.GetParameters().Where(IsGivenByCaller).Select(parameter => new KernelParameter(parameter))];

    private static cilica_parameter[] Describe(NativeHandle handle)
    {
        uint count;
        cilica_kernel_get_parameter_count(handle.Value, &count).Check();
        var described = new cilica_parameter[count];
        for (uint index = 0; index < count; index++)
        {
            var parameter = new cilica_parameter { struct_size = (uint)sizeof(cilica_parameter) };
            cilica_kernel_get_parameter(handle.Value, index, &parameter).Check();
            described[index] = parameter;
        }
        return described;
    }

    internal static bool HasOneMethod(Delegate method)
    {
#if NET
        return method.HasSingleTarget;
#else
        bool isSingle = ReferenceEquals(method, lastSingle) || method.GetInvocationList().Length == 1;
        lastSingle = isSingle && method.Target is null ? method : lastSingle;
        return isSingle;
#endif
    }

    private static MethodInfo MethodOf(Delegate method, string parameterName) =>
        HasOneMethod(method ?? throw new ArgumentNullException(parameterName))
            ? method.Method
            : throw new KernelTranslationException("The delegate holds several methods. Launch each in turn.");

    private static MethodInfo UnboundMethodOf(Delegate function, string parameterName)
    {
        MethodInfo method = MethodOf(function, parameterName);
        return method.IsStatic == (function.Target is null) ? method : throw new KernelTranslationException(
            $"The delegate binds the first argument of {NameOf(method)}. Call that method from a lambda.");
    }

    private string GetCode(cilica_language language, Device? device)
    {
        byte* text;
        cilica_kernel_get_code(Handle.Value, language, device?.Handle ?? 0, &text).Check();
        GC.KeepAlive(this);
        return Utf8.Decode(text);
    }
}
