using System.Diagnostics;
using Cudafy;
using Cudafy.Host;
using Xunit.Runner.InProc.SystemConsole;

namespace Cilica.Tests;

/// <summary>Describes the devices as a new process with another environment sees them.</summary>
internal static class ChildProcess
{
    private const string Switch = "--describe";

    public static string[] Describe(params (string Name, string? Value)[] environment)
    {
        var start = new ProcessStartInfo(Environment.ProcessPath!, [typeof(ChildProcess).Assembly.Location, Switch])
        {
            RedirectStandardOutput = true,
        };
        foreach ((string name, string? value) in environment)
            start.Environment[name] = value;
        using Process process = Process.Start(start)!;
        string output = process.StandardOutput.ReadToEnd();
        process.WaitForExit();
        Assert.Equal(0, process.ExitCode);
        return output.Split(Environment.NewLine);
    }

    private static async Task<int> Main(string[] args)
    {
        if (args is not [Switch])
            return await ConsoleRunner.Run(args);
        PrintDevices();
        LeaveWorkInFlight();
        return 0;
    }

    // The exit code then shows that the process ends cleanly with kernels queued and a variant being built.
    private static void LeaveWorkInFlight()
    {
        foreach (Device device in Device.All.Where(each => each.Kind != DeviceKind.Emulator))
        {
            DeviceArray<float> cells = device.Allocate<float>(1 << 14);
            DeviceStream stream = device.CreateStream();
            for (int round = 0; round < 6; round++)
                stream.For(cells.Length, i => cells[i] = MathF.Sin(cells[i] + i));
        }
    }

    private static void PrintDevices()
    {
        if (Environment.GetEnvironmentVariable(CudafyProgramTests.ChildSwitch) != null)
            Console.WriteLine(CudafyProgramTests.WatchProcesses());
        Print("default", () => Device.Default.Kind);
        Print("all", () => Device.All.Count);
        foreach (eGPUType type in Enum.GetValues<eGPUType>())
        {
            Print($"{type} count", () => CudafyHost.GetDeviceCount(type));
            Print($"{type} device", () => CudafyHost.GetDevice(type).GetArchitecture());
        }
        Print("capability", () => CudafyHost.GetDeviceProperties(eGPUType.Cuda).FirstOrDefault()?.Capability!);
    }

    private static void Print(string label, Func<object> query)
    {
        try
        {
            Console.WriteLine($"{label}: {query()}");
        }
        catch (Exception error) when (error is CilicaException or CudafyException or ArgumentException)
        {
            Console.WriteLine($"{label}: {error.GetType().Name}: {error.Message.ReplaceLineEndings(" ")}");
        }
    }
}
