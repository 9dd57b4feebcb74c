namespace Microsoft.FSharp.Collections;

public static class ArrayModule
{
    public static int Length<T>(T[] array) => array.Length;
    public static bool IsEmpty<T>(T[] array) => array.Length == 0;
    public static T Get<T>(T[] array, int index) => array[index];
    public static void Set<T>(T[] array, int index, T value) => array[index] = value;
    public static T[] ZeroCreate<T>(int count) => new T[count];

    public static T[] Create<T>(int count, T value)
    {
        var array = new T[count];
        for (int i = 0; i < count; i++)
            array[i] = value;
        return array;
    }
}

public static class Array2DModule
{
    public static int Length1<T>(T[,] array) => array.GetLength(0);
    public static int Length2<T>(T[,] array) => array.GetLength(1);
    public static T Get<T>(T[,] array, int row, int column) => array[row, column];
    public static void Set<T>(T[,] array, int row, int column, T value) => array[row, column] = value;
    public static T[,] ZeroCreate<T>(int rows, int columns) => new T[rows, columns];
}

public static class Array3DModule
{
    public static int Length1<T>(T[,,] array) => array.GetLength(0);
    public static int Length2<T>(T[,,] array) => array.GetLength(1);
    public static int Length3<T>(T[,,] array) => array.GetLength(2);
    public static T Get<T>(T[,,] array, int i, int j, int k) => array[i, j, k];
    public static void Set<T>(T[,,] array, int i, int j, int k, T value) => array[i, j, k] = value;
    public static T[,,] ZeroCreate<T>(int length1, int length2, int length3) => new T[length1, length2, length3];
}
