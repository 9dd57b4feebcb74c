namespace Cilica.RandomPrograms;

/// <summary>An index, and the length of array that it needs.</summary>
/// <remarks>
/// In both, the thread <c>i</c> is below <c>n</c>, <c>w</c> is a row's width, <c>m</c> is below 8, and <c>order</c> is
/// a permutation. <c>t</c> is the thread's place in its block <c>b</c>. <c>#</c> stands for a counter below 8.
/// </remarks>
internal sealed record IndexForm(string Text, string Length)
{
    /// <summary>No two threads have the same element.</summary>
    public static readonly IndexForm[] Own =
    [
        new("i", "n"), new("i", "n"), new("i", "n"), new("(long)i", "n"), new("i + 3", "n + 3"), new("i + m", "n + m"),
        new("n - 1 - i", "n"), new("i * 2 + 1", "2 * n"), new("i * 3", "3 * n - 2"), new("i * w", "(n - 1) * w + 1"),
        new("i % w * (n / w + 1) + i / w", "n + w"), new("i / w * (w + 1) + i % w", "2 * n"), new("i ^ 1", "n + 1"),
        new("order[i]", "n"),
    ];

    public static readonly IndexForm[] Any =
    [
        .. Own, new("0", "1"), new("m", "m + 1"), new("t", "256"), new("b", "n"), new("(uint)i", "n"),
        new("Math.Max(i - 1, 0)", "n"), new("Math.Min(i + 2, n - 1)", "n"), new("Math.Clamp(i - m, 0, w)", "w + 1"),
        new("i > 0 ? i - 1 : n - 1", "n"), new("i / w", "(n - 1) / w + 1"), new("i % w", "w"), new("i / 2", "n"),
        new("i >> 4", "n"), new("i & ~3", "n"), new("i % 5", "5"), new("(i + 1) % n", "n"), new("i * 7 % n", "n"),
        new("order[order[i]]", "n"), new("order[i] & 7", "8"),
        // These look consecutive, but wrap round.
        new("(byte)(i + 250)", "256"), new("(sbyte)(i + 120) + 128", "256"), new("(i + 2147483600) >>> 26", "64"),
    ];

    /// <summary>Neighbours mostly take neighbouring elements, so that one thread can do the work of several.</summary>
    public static readonly IndexForm[] Streams =
    [
        new("i", "n"), new("i", "n"), new("i", "n"), new("i + 16", "n + 16"), new("i + 1", "n + 1"),
        new("i + w", "n + w"), new("Math.Max(i - 1, 0)", "n"), new("Math.Min(i + w, n - 1)", "n"), new("m", "m + 1"),
        new("i % w", "w"), new("i / w", "(n - 1) / w + 1"), new("t", "256"), new("b", "n"), new("order[i]", "n"),
    ];

    public static readonly IndexForm[] InLoop =
    [
        new("#", "8"), new("i + #", "n + 7"), new("i * 8 + #", "8 * n"), new("# * n + i", "8 * n"),
        new("i / w * 8 + #", "8 * ((n - 1) / w + 1)"), new("# * w + i % w", "8 * w"), new("order[i] + #", "n + 7"),
        new("Math.Min(Math.Max(i + # - 3, 0), n - 1)", "n"), new("n + 6 - i - #", "n + 7"), new("(i * #) % n", "n"),
    ];
}

/// <summary>A kernel's array parameters. Each is just as long as its uses need.</summary>
internal sealed class Arrays(Dice dice)
{
    public static readonly Primitive[] Types =
        [.. Primitive.Numbers.Where(type => type.Name is not ("nint" or "nuint"))];

    private static readonly Struct Item = new(
        "(float, int, short)", 12,
        [new("Item1", Primitive.Float), new("Item2", Primitive.Int), new("Item3", Primitive.Integers[2])], "");

    private readonly List<(string Name, DataType Type, List<string> Lengths)> all = [], inputs = [];

    public string Parameters => string.Concat(all.Select(array => $", {array.Type}[] {array.Name}"));

    /// <summary>An array of lengths, in which one may be short by <c>cut</c>.</summary>
    public string Lengths()
    {
        // Which thread would fault with a ticket as its index depends on their order.
        int shortened = dice.Below(all.Count);
        if (all[shortened].Name.StartsWith("ticket", StringComparison.Ordinal))
            shortened = 0;
        return string.Join(", ", all.Select((array, at) =>
            $"new[] {{ {string.Join(", ", array.Lengths)} }}.Max(){(at == shortened ? " - cut" : "")}"));
    }

    public string Add(string prefix, DataType type, string length)
    {
        all.Add(($"{prefix}{all.Count}", type, [length]));
        return all[^1].Name;
    }

    /// <summary>An element of a new array, which only this thread touches, and any fields in it.</summary>
    public IEnumerable<Place> Output(IndexForm index)
    {
        DataType type = AnyType();
        return type.PlacesIn($"{Add("result", type, index.Length)}[{index.Text}]");
    }

    /// <summary>A number in an array that no thread writes.</summary>
    public Place Input(IndexForm index, string counter = "")
    {
        if (inputs.Count == 0 || (inputs.Count < 4 && dice.Percent(50)))
        {
            Add("source", AnyType(), "1");
            inputs.Add(all[^1]);
        }
        (string name, DataType type, List<string> lengths) = dice.Pick(inputs);
        lengths.Add(index.Length);
        return dice.Pick([.. type.PlacesIn($"{name}[{index.Text.Replace("#", counter)}]").Where(IsNumber)]);
    }

    private static bool IsNumber(Place place) => place.Type is Primitive;

    private DataType AnyType() => dice.Percent(10) ? Item : dice.Pick(Types);
}
