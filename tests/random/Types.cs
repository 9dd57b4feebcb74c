namespace Cilica.RandomPrograms;

/// <summary>A type of the generated language, by its C# name.</summary>
internal abstract record DataType(string Name, int MaxBytes)
{
    /// <summary>The variable itself and, for a struct, every field at any depth.</summary>
    public virtual IEnumerable<Place> PlacesIn(string variable) => [new(variable, this)];

    public sealed override string ToString() => Name;
}

/// <summary>Something that can be read and assigned: a variable, a field or an element.</summary>
internal sealed record Place(string Text, DataType Type)
{
    public override string ToString() => Text;
}

internal sealed record Primitive(string Name, int MaxBytes, bool IsSigned = false) : DataType(Name, MaxBytes)
{
    public static readonly Primitive Bool = new("bool", 1), Int = new("int", 4, true), Long = new("long", 8, true);
    public static readonly Primitive Float = new("float", 4, true), Double = new("double", 8, true);

    public static readonly Primitive[] Integers =
    [
        new("sbyte", 1, true), new("byte", 1), new("short", 2, true), new("ushort", 2), new("char", 2), Int,
        new("uint", 4), Long, new("ulong", 8), new("nint", 8, true), new("nuint", 8),
    ];

    public static readonly Primitive[] Numbers = [.. Integers, Int, Int, Float, Float, Double, Double];
    public static readonly Primitive[] All = [.. Numbers, Bool];

    public bool IsReal => this == Float || this == Double;

    public bool IsInteger => !IsReal && this != Bool;

    /// <summary>Converts an expression of type long.</summary>
    public string FromLong(string bits) => this == Bool ? $"((({bits}) & 1) != 0)" : $"({Name})({bits})";

    public string Literal(Dice dice, bool allowZero = true)
    {
        if (this == Bool)
            return dice.Pick("true", "false");
        if (!IsReal)
            return $"unchecked(({Name})({dice.Integer() | (allowZero ? 0L : 1L)}L))";
        double value = dice.Real();
        string text = double.IsNaN(value) ? "double.NaN" : double.IsInfinity(value) ? $"{Math.Sign(value)} / 0d"
            : FormattableString.Invariant($"{value:R}d");
        return $"({Name})({text})";
    }
}

internal sealed record Struct(string Name, int MaxBytes, Place[] Fields, string Declaration) : DataType(Name, MaxBytes)
{
    private const int MaxFieldBytes = 100;

    public override IEnumerable<Place> PlacesIn(string variable) =>
        base.PlacesIn(variable).Concat(Fields.SelectMany(field => field.Type.PlacesIn($"{variable}.{field}")));

    /// <summary>A sequential, packed, explicit or auto struct, or a tuple. It may hold the earlier ones.</summary>
    public static Struct Invent(Dice dice, string name, IReadOnlyList<Struct> earlier)
    {
        Struct[] nestable = [.. earlier.Where(type => type.MaxBytes <= MaxFieldBytes)];
        DataType[] types =
        [
            .. Enumerable.Range(0, dice.Percent(8) ? 0 : dice.Between(1, 4)).Select(DataType (_) =>
                nestable.Length > 0 && dice.Percent(35) ? dice.Pick(nestable) : dice.Pick(Primitive.All)),
        ];
        Place[] fields = [.. types.Select((type, n) => new Place($"Item{n + 1}", type))];
        int maxBytes = types.Sum(type => type.MaxBytes + 16) + 1;
        string kind = dice.Pick("Sequential", "Sequential", "Explicit", "Auto", "Tuple");
        if (kind == "Tuple" && types.Length > 0)
            return new($"ValueTuple<{string.Join<DataType>(", ", types)}>", maxBytes, fields, "");

        string pack = dice.Percent(35) ? $", Pack = {dice.Pick(1, 2, 4, 8, 16)}" : "";
        int size = dice.Percent(20) ? dice.Between(1, 40) : 0;
        IEnumerable<string> members = kind == "Explicit" ? PlaceExplicitly(dice, fields) : fields.Select(Declare);
        string layout = $"LayoutKind.{(kind == "Tuple" ? "Sequential" : kind)}{pack}, Size = {size}";
        return new(
            name, Math.Max(maxBytes, size + 8), fields,
            $"[StructLayout({layout})] public struct {name} {{ {string.Join(' ', members)} }}");
    }

    private static string Declare(Place field) => $"public {field.Type} {field};";

    // Only integers overlap: the bits of padding, of a NaN and of a bool are not defined well enough to compare.
    private static IEnumerable<string> PlaceExplicitly(Dice dice, Place[] fields)
    {
        int end = 0, integersFrom = 0;
        foreach (Place field in fields)
        {
            bool isInteger = field.Type is Primitive { IsInteger: true };
            int offset = isInteger && dice.Percent(40) ? dice.Between(integersFrom, end)
                : dice.Percent(60) ? (end + 7) & ~7 : end + dice.Below(4);
            end = Math.Max(end, offset + field.Type.MaxBytes);
            integersFrom = isInteger ? integersFrom : end;
            yield return $"[FieldOffset({offset})] {Declare(field)}";
        }
    }
}
