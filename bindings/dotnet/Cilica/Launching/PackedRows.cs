using Cilica.Emulation;

namespace Cilica;

/// <summary>
/// The jagged arrays of one launch, copied into one block as CILICA_ROLE_ROWS describes. A row that has several names,
/// even as a plain array, lies there once.
/// </summary>
internal sealed unsafe class PackedRows
{
    private const int WordsPerEntry = 2;

    private readonly Dictionary<Array, long> tables = [], rows = [];
    private long wordCount;

    public long[] Words { get; private set; } = [];

    /// <summary>Whether the kernel may change a row.</summary>
    public bool MayBeWritten { get; set; }

    /// <summary>Gives the value of CILICA_ROLE_ROW_TABLE.</summary>
    public long Add(Array? jagged)
    {
        if (jagged is null)
            return -1;
        if (!tables.TryGetValue(jagged, out long start))
            tables[jagged] = start = Reserve((long)jagged.Length * WordsPerEntry);
        return (start << 32) | (uint)jagged.Length;
    }

    public void Pack()
    {
        // Each row is read once, since another thread may replace it.
        Dictionary<long, Array?[]> contents = [];
        foreach (KeyValuePair<Array, long> table in tables.Where(table => table.Key.Length != 0))
        {
            foreach (Array? row in contents[table.Value] = (Array?[])table.Key.Clone())
            {
                if (ArrayKeys.Find(row) != null)
                    throw new ArgumentException("A jagged array cannot hold device arrays. Use an array of rank 2.");
                if (row != null && !rows.ContainsKey(row))
                    rows[row] = Reserve((BytesOf(row) + sizeof(long) - 1) / sizeof(long));
            }
        }
        Words = new long[wordCount];
        foreach (KeyValuePair<long, Array?[]> table in contents)
        {
            for (long i = 0, entry = table.Key; i < table.Value.Length; i++, entry += WordsPerEntry)
            {
                if (table.Value[i] is not Array row)
                    continue;
                Words[entry] = (rows[row] - entry) * sizeof(long);
                Words[entry + 1] = ((long)row.Length << 32) | 1;
            }
        }
        CopyRows(isPacking: true);
    }

    /// <summary>Where a plain array lies in <see cref="Words"/>, if it is a row too.</summary>
    public bool TryFind(object array, out long start)
    {
        start = 0;
        return array is Array row && rows.TryGetValue(row, out start);
    }

    public void Unpack()
    {
        if (MayBeWritten)
            CopyRows(isPacking: false);
    }

    private static Layout LayoutOf(Array row) => Layout.Of(row.GetType().GetElementType()!);

    private static long BytesOf(Array row) => row.LongLength * LayoutOf(row).Size;

    private long Reserve(long words)
    {
        const long MaxWords = 0x7FEFFFFF;
        wordCount += words;
        return wordCount <= MaxWords
            ? wordCount - words
            : throw new ArgumentException("The jagged arrays of one launch are past 16 GB. Use a DeviceArray2D.");
    }

    private void CopyRows(bool isPacking)
    {
        foreach (KeyValuePair<Array, long> row in rows.Where(row => row.Key.Length != 0))
        {
            fixed (byte* own = &LayoutOf(row.Key).DataOf(row.Key))
            fixed (void* packed = &Words[row.Value])
                Mirror.Copy(isPacking ? own : (byte*)packed, isPacking ? (byte*)packed : own, BytesOf(row.Key));
        }
    }
}
