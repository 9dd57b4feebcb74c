using System.Reflection;
using System.Runtime.Loader;

namespace Cilica.Tests;

public sealed class StaticFieldTests
{
    private static int scalar;
    private static Pair pair;
    private static int[]? line;
    private static short[,] plane = { { 0 } };
    private static string text = "";

    [Theory, EveryDevice]
    public void ValuesAreReadAtEachLaunch(Device device)
    {
        foreach (int value in new[] { 3, 4 })
        {
            scalar = value;
            pair = new Pair(true, 10 * value);
            Assert.Equal(11 * value, Evaluate(device, ReadValues));
        }
    }

    [Theory, EveryDevice]
    public void ArraysAndStringsAreReadAtEachLaunch(Device device)
    {
        (line, plane, text) = ([1], new short[,] { { 0, 0 }, { 20, 0 } }, "aé");
        Assert.Equal(21 + 'é', Evaluate(device, ReadArrays));
        (line[0], plane, text) = (2, new short[,] { { 0 }, { 30 } }, "ab");
        Assert.Equal(32 + 'b', Evaluate(device, ReadArrays));
    }

    [Theory, EveryDevice]
    public void NullIsNotEmpty(Device device)
    {
        (line, plane, text) = (null, new short[0, 0], null!);
        Assert.Equal(101, Evaluate(device, FindNulls));
        Assert.Equal(
            FaultKind.NullReference, Assert.Throws<KernelFaultException>(() => Evaluate(device, ReadLength)).Kind);
        (line, plane, text) = ([], null!, "");
        Assert.Equal(10, Evaluate(device, FindNulls));
        Assert.Equal(100, Evaluate(device, ReadLength));
    }

    [Theory, EveryDevice]
    public void WritesToAnArrayComeBack(Device device)
    {
        line = [1, 2];
        device.Launch(1, 2, DoubleLine);
        Assert.Equal([2, 4], line);
    }

    [Theory, EveryDevice]
    public void StaticConstructorsRun(Device device) => Assert.Equal(49, Evaluate(device, ReadTable));

    [Theory, EveryDevice(NotEmulatorBecause = "It allocates for each thread.")]
    public void ReadingValuesAllocatesNothing(Device device)
    {
        var result = new int[1];
        Action<int[]> kernel = ReadValues;
        device.Launch(1, 1, kernel, result);
        long before = GC.GetAllocatedBytesForCurrentThread();
        device.Launch(1, 1, kernel, result);
        Assert.Equal(0, GC.GetAllocatedBytesForCurrentThread() - before);
    }

    // The plug-in's copy of the library is in another folder, and has its own static fields.
    [Theory, EveryDevice]
    public void ReferencesAreThoseOfTheKernelsLoadContext(Device device)
    {
        DirectoryInfo folder = Directory.CreateTempSubdirectory("greffon accentué ");
        string path = Path.Combine(folder.FullName, "Cilica.Tests.dll");
        File.Copy(typeof(StaticFieldTests).Assembly.Location, path);
        var context = new AssemblyLoadContext("plug-in");
        Assembly library = context.LoadFromAssemblyPath(typeof(VisualBasicUser.Programs).Assembly.Location);
        library.GetType(typeof(VisualBasicUser.Programs).FullName!)!.GetProperty("Offset")!.SetValue(null, 7);
        MethodInfo method = context.LoadFromAssemblyPath(path).GetType(typeof(StaticFieldTests).FullName!)!
            .GetMethod(nameof(ReadLibrary), BindingFlags.Static | BindingFlags.NonPublic)!;

        Assert.Equal(7, Evaluate(device, method.CreateDelegate<Action<int[]>>()));
        Assert.Equal(40, Evaluate(device, ReadLibrary));
        folder.Delete(recursive: true);
    }

    private static int Evaluate(Device device, Action<int[]> kernel)
    {
        var result = new int[1];
        device.Launch(1, 1, kernel, result);
        return result[0];
    }

    private static void ReadValues(int[] result) => result[0] = scalar + (pair.Counts ? pair.Amount : 0);

    private static void ReadArrays(int[] result) => result[0] = line![0] + plane[1, 0] + text[1];

    private static void ReadLength(int[] result) => result[0] = 100 + line!.Length;

    private static void FindNulls(int[] result) =>
        result[0] = (line is null ? 1 : 0) + (plane is null ? 10 : 0) + (text is null ? 100 : 0);

    private static void DoubleLine() => line![Grid.Index.X] *= 2;

    private static void ReadTable(int[] result) => result[0] = Table<byte>.Squares[7];

    private static void ReadLibrary(int[] result) => result[0] = VisualBasicUser.Programs.Offset;

    private record struct Pair(bool Counts, int Amount);

    private static class Table<T>
    {
        public static readonly int[] Squares = [.. Enumerable.Range(0, 10).Select(i => i * i)];
    }
}
