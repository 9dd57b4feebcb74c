using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.Loader;

namespace Cilica.Tests;

public sealed class BadLaunchTests
{
    [Theory, EveryDevice]
    public void WrongArgumentsAreNamed(Device device)
    {
        Kernel poke = Kernel.From(Poke);
        void Refused(string cause, params object[] arguments) => Assert.Contains(
            cause, Assert.ThrowsAny<ArgumentException>(() => device.Launch(1, 1, poke, arguments)).Message);

        Refused("2 arguments", new int[1]);
        Refused("2 arguments", new int[1], 0, 0);
        Refused("values", null!, 0);
        Refused("values", new float[1], 0);
        Refused("values", new int[1, 1], 0);
        Refused("values", 0, 0);
        Refused("position", new int[1], 0.5);
        Refused("position", new int[1], 1L << 40);
        Refused("reference", new int[1][], 0);
        Refused("reference", new int[1], new object());
        Refused("3 dimensions", new int[1, 1, 1, 1], 0);
        Refused("start at 0", Array.CreateInstance(typeof(int), [1], [1]), 0);
        AssertUsable(device);
    }

    [Theory, EveryDevice]
    public void StructsOfOneSizeAreToldApart(Device device)
    {
        Kernel move = Kernel.From(Move);
        Assert.Contains("Size", Assert.Throws<ArgumentException>(
            () => device.Launch(1, 1, move, new Size[1], default(Point))).Message);
        Assert.Contains("Size", Assert.Throws<ArgumentException>(
            () => device.Launch(1, 1, move, new Point[1], default(Size))).Message);
        Assert.Throws<ArgumentException>(() => device.Launch(1, 1, move, new long[1], default(Point)));
    }

    [Theory, EveryDevice]
    public void BadSizesAreRefused(Device device)
    {
        int limit = device.Properties.MaxThreadsPerBlock;
        var error = Assert.Throws<ArgumentException>(() => device.Launch(1, limit + 1, Poke, new int[1], 0));
        Assert.Contains($"{limit + 1}", error.Message);
        Assert.Throws<ArgumentException>(() => device.Launch(1, 0, Poke, new int[1], 0));
        Assert.Throws<ArgumentOutOfRangeException>(() => device.Launch(-1, 1, Poke, new int[1], 0));
        Assert.Throws<ArgumentOutOfRangeException>(() => new BlockShape(1, sharedBytes: -1));
        AssertUsable(device);
    }

    [Theory, EveryDevice]
    public void ArraysOfOtherDevicesAreRefused(Device device)
    {
        foreach (Device other in Device.All.Except([device]))
        {
            using DeviceArray<int> foreign = other.Allocate<int>(1);
            Assert.Throws<ArgumentException>(() => device.Launch(1, 1, Kernel.From(Poke), foreign, 0));
        }
        AssertUsable(device);
    }

    [Theory, EveryDevice]
    public void ABadIndexSaysWhereAndWhat(Device device)
    {
        using DeviceArray<int> values = device.Allocate<int>(11);
        var fault = Assert.Throws<KernelFaultException>(() =>
        {
            device.Launch(3, 4, StoreOwnLine, values);
            device.Synchronize();
        });

        Assert.Equal(FaultKind.IndexOutOfRange, fault.Kind);
        Assert.Equal((11, 11), (fault.Index, fault.Length));
        Assert.Equal((new Dim3(2, 0, 0), new Dim3(3, 0, 0)), (fault.BlockIndex, fault.ThreadIndex));
        Assert.Contains(nameof(StoreOwnLine), fault.KernelName);
        Assert.EndsWith("BadLaunchTests.cs", fault.File);
        Assert.Equal(values.ToArray()[0], fault.Line);
        AssertUsable(device);
    }

    [Theory, EveryDevice]
    public void AZeroDivisorIsAFault(Device device)
    {
        var fault = Assert.Throws<KernelFaultException>(() => device.Launch(1, 1, Invert, new int[1]));
        Assert.Equal(FaultKind.DivideByZero, fault.Kind);
        Assert.Null(fault.Index);
    }

    [Fact]
    public void WhatCannotBeAKernelIsRefused()
    {
        static void Refused(string cause, Delegate method) =>
            Assert.Contains(cause, Assert.Throws<KernelTranslationException>(() => Kernel.From(method)).Message);

        Refused("static", (int[] values) => { values[0] = 1; });
        Refused("several", (Action<int[]>)Invert + Invert);
        Refused("void", Line);
        Refused(nameof(ReadFile), ReadFile);

        var open = ((Action<int[]>)Clear).Method.GetGenericMethodDefinition();
        Assert.Contains("generic", Assert.Throws<KernelTranslationException>(() => Kernel.From(open)).Message);
    }

    [Theory]
    [InlineData("Cilica.Tests.deps.json")]
    [InlineData("VisualBasicUser.dll")]
    public void AFileReplacedSinceLoadingIsRefused(string replacement)
    {
        DirectoryInfo folder = Directory.CreateTempSubdirectory("noyau accentué ");
        string path = Path.Combine(folder.FullName, "Cilica.Tests.dll");
        File.Copy(typeof(BadLaunchTests).Assembly.Location, path);
        Assembly assembly = new AssemblyLoadContext(null).LoadFromAssemblyPath(path);
        File.Delete(path);
        File.Copy(Path.Combine(AppContext.BaseDirectory, replacement), path);

        Assert.Contains(path, Assert.Throws<KernelTranslationException>(() => PokeIn(assembly)).Message);
        folder.Delete(recursive: true);
    }

    private static Kernel PokeIn(Assembly assembly) => Kernel.From(assembly.GetType(typeof(BadLaunchTests).FullName!)!
        .GetMethod(nameof(Poke), BindingFlags.Static | BindingFlags.NonPublic)!);

    private static void AssertUsable(Device device)
    {
        var values = new int[2];
        device.Launch(1, 1, Poke, values, 1);
        Assert.Equal([0, 1], values);
    }

    private static void Poke(int[] values, int position) => values[position] = 1;

    private static void Move(Point[] points, Point to) => points[0] = to;

    private static void StoreOwnLine(DeviceArray<int> values) => values[Grid.Index.X] = Line();

    private static int Line([CallerLineNumber] int line = 0) => line;

    private static void Invert(int[] values) => values[0] = 1 / values[0];

    private static void Clear<T>(T[] values) where T : struct => values[0] = default;

    private static void ReadFile(int[] values) => values[0] = File.ReadAllBytes("data").Length;

    private record struct Point(int X, int Y);

    private record struct Size(int Width, int Height);
}
