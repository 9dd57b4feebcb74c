namespace Cudafy.Host;

/// <summary>Refused: objects cannot go to a device. Use a struct, which may hold device arrays.</summary>
public static class DeviceClassHelper
{
    /// <inheritdoc cref="DeviceClassHelper"/>
    public static T CreateDeviceObject<T>(this GPGPU gpu, T hostObject) => throw Refusal();

    /// <inheritdoc cref="DeviceClassHelper"/>
    public static void UpdateFromDevice<T>(this GPGPU gpu, T hostObject) => throw Refusal();

    /// <inheritdoc cref="DeviceClassHelper"/>
    public static void UpdateFromDevice<T>(this GPGPU gpu, T deviceObject, T hostObject) => throw Refusal();

    private static CudafyHostException Refusal() => new(RefusedFeatures.Classes);
}
