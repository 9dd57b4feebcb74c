namespace Cilica;

/// <summary>A GPU or CPU that runs kernels, in the order in which they are launched.</summary>
/// <remarks>
/// There is one object for each device, which any thread may use. The environment variable <c>CILICA_DEVICE</c>
/// (<c>cuda[:N]</c>, <c>opencl[:N]</c>, <c>cpu</c> or <c>emulator</c>) overrides whichever device a program asks for.
/// </remarks>
public sealed unsafe partial class Device : Launcher
{
    private static readonly List<Device> Opened = [];
    private static Device? best;

    private readonly Lazy<NativeStream> stream;

    private Device(ulong handle, cilica_device_properties properties, bool isEmulator)
    {
        KernelConsole.Register();
        Handle = handle;
        Name = isEmulator ? ".NET Emulator" : Utf8.Decode(properties.name);
        Kind = isEmulator ? DeviceKind.Emulator : (DeviceKind)properties.kind;
        Index = (int)properties.index;
        Properties = new DeviceProperties(properties);

        // Listing devices must not make their contexts, and a failure to make one need not be final.
        stream = new Lazy<NativeStream>(() => NativeStream.MainOf(this), LazyThreadSafetyMode.PublicationOnly);
    }

    /// <summary>The best device present: a GPU, or else the built-in CPU device.</summary>
    public static Device Default => best ??= GetToUse(DeviceKind.Any, 0);

    /// <summary>Every device present, best first.</summary>
    public static IReadOnlyList<Device> All => OfKind(DeviceKind.Any);

    /// <summary>The device's name, as its driver gives it.</summary>
    public string Name { get; }

    /// <summary>The way in which the device is driven.</summary>
    public DeviceKind Kind { get; }

    /// <summary>The device's position among those of its kind.</summary>
    public int Index { get; }

    /// <summary>The device's features and limits.</summary>
    public DeviceProperties Properties { get; }

    /// <summary>The memory that is unused now, with what is kept from disposed arrays for later ones.</summary>
    public long FreeMemoryBytes
    {
        get
        {
            ulong bytes;
            cilica_device_get_free_memory(Handle, &bytes).Check();
            return (long)bytes;
        }
    }

    /// <summary>
    /// What ran the latest call of <see cref="Linear"/> or <see cref="Fourier"/> here, if there was one.
    /// </summary>
    /// <value>"cuBLAS", "CLBlast", "OpenBLAS", "cuFFT", "FFTW", or "Cilica" for our own kernels.</value>
    public string? LastMathLibrary { get; internal set; }

    internal ulong Handle { get; }

    internal override Device Owner => this;

    internal bool HasStreams => stream.Value.HasBranched;

    private bool HasIndex => Kind is DeviceKind.Cuda or DeviceKind.OpenCL;

    /// <summary>The devices of one kind. A missing driver has none, and <see cref="Report"/> says why.</summary>
    public static IReadOnlyList<Device> OfKind(DeviceKind kind)
    {
        uint count;
        cilica_device_count(ToNative(kind), &count).Check();
        return [.. Enumerable.Range(0, (int)count).Select(index => Get(kind, index))];
    }

    /// <summary>One device of a kind.</summary>
    /// <exception cref="DeviceNotFoundException">There is no such device.</exception>
    public static Device Get(DeviceKind kind, int index = 0)
    {
        if (index < 0)
            throw new ArgumentOutOfRangeException(nameof(index), index, "Devices are numbered from 0.");

        WarmUp.Start();
        ulong handle;
        cilica_device_open(ToNative(kind), (uint)index, &handle).Check();
        var properties = new cilica_device_properties { struct_size = (uint)sizeof(cilica_device_properties) };
        cilica_device_get_properties(handle, &properties).Check();
        var device = new Device(handle, properties, GivesEmulator(kind));

        lock (Opened)
        {
            if (Opened.Find(other => other.Kind == device.Kind && other.Index == device.Index) is Device known)
            {
                cilica_release(handle).Check();
                return known;
            }
            Opened.Add(device);
            return device;
        }
    }

    /// <summary>Lists the devices of a kind, and says why any driver or device is absent.</summary>
    public static string Report(DeviceKind kind = DeviceKind.Any)
    {
        byte* text;
        cilica_device_report(ToNative(kind), &text).Check();
        return GivesEmulator(kind) ? $"{Get(kind)}, on {Utf8.Decode(text)}" : Utf8.Decode(text);
    }

    /// <summary>Makes a stream, whose work can overlap with that of this device's other streams.</summary>
    public DeviceStream CreateStream() => new(this, stream.Value.Branch(this));

    /// <summary>Makes an empty graph, which records the work that it is given.</summary>
    public DeviceGraph CreateGraph() => new(this);

    /// <summary>Hands the memory that is kept from disposed arrays back to the driver, for other libraries.</summary>
    public void ReleaseSpareMemory() => cilica_device_release_spare_memory(Handle).Check();

    /// <summary>Waits until everything queued on this device and its streams has finished.</summary>
    /// <exception cref="KernelFaultException">A kernel faulted.</exception>
    public override void Synchronize() => cilica_device_synchronize(Handle).Check();

    /// <summary>The device's name and the value of <c>CILICA_DEVICE</c> that selects it.</summary>
    public override string ToString() =>
        $"{Name} ({Kind.ToString().ToLowerInvariant()}{(HasIndex ? $":{Index}" : "")})";

    /// <summary>For a program that is about to use the device, which starts on another thread.</summary>
    internal static Device GetToUse(DeviceKind kind, int index)
    {
        Device device = Get(kind, index);
        cilica_device_warm_up(device.Handle).Check();
        return device;
    }

    /// <summary>Whether asking for this kind gives the Emulator, once <c>CILICA_DEVICE</c> has had its say.</summary>
    internal static bool GivesEmulator(DeviceKind kind)
    {
        cilica_device_choice choice;
        cilica_device_get_choice(&choice).Check();
        return choice == cilica_device_choice.CILICA_CHOICE_NONE
            ? kind == DeviceKind.Emulator
            : choice == cilica_device_choice.CILICA_CHOICE_EMULATOR;
    }

    internal override NativeStream.Turn TakeTurn() => stream.Value.TakeTurn(null);

    // The CPU device holds the Emulator's memory, streams and events.
    private static cilica_device_kind ToNative(DeviceKind kind) =>
        (cilica_device_kind)(kind == DeviceKind.Emulator ? DeviceKind.Cpu : kind);
}
