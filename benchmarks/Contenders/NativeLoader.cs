namespace Cilica.Interop;

/// <summary>The generated P/Invoke layer calls this first. Here Cilica.dll has loaded the library already.</summary>
internal static class NativeLoader
{
    public static void Require() { }
}
