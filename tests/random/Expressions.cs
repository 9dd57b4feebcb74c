namespace Cilica.RandomPrograms;

/// <summary>A method that later ones may call, as <c>Result Name(Value a, ref Reference b)</c>.</summary>
internal sealed record Helper(string Name, DataType Result, DataType Value, DataType Reference);

/// <summary>Writes expressions over the variables that are in scope.</summary>
/// <remarks>None is a C# constant, which the compiler would fold or reject; <c>Same(1)</c> is one to us.</remarks>
internal sealed class Expressions(Dice dice, IReadOnlyList<Helper> helpers)
{
    public static readonly string[] Comparisons = ["<", "<=", ">", ">=", "==", "!="];

    public List<Place> Places { get; } = [];

    /// <summary>Read but never assigned: loop counters, and memory that threads share.</summary>
    public List<Place> Values { get; } = [];

    /// <summary>Without it faults are rare, as they must be where one among many threads ends the comparison.</summary>
    public bool MayFault { get; init; } = true;

    public Place? PlaceOf(DataType type) => PickOf(Places, type);

    public string Condition(int depth = 2) => Of(Primitive.Bool, depth);

    public string Of(DataType type, int depth = 2)
    {
        if (depth <= 0)
            return Leaf(type);
        if (dice.Percent(10))
            return $"({Condition(depth - 1)} ? {Operand(type, depth - 1)} : {Operand(type, depth - 1)})";
        if (dice.Percent(25) && Call(type, depth - 1) is string call)
            return call;
        if (type is not Primitive primitive)
            return Leaf(type);
        if (primitive == Primitive.Bool)
            return Boolean(depth - 1);
        string overflow = dice.Percent(4) && MayFault ? "checked" : "unchecked";
        return $"{overflow}(({type})({Arithmetic(primitive, depth - 1)}))";
    }

    /// <summary>An operator and its right side, which a compound assignment also uses.</summary>
    public (string Operator, string Right) Operation(Primitive type, int depth)
    {
        if (type.IsReal)
            return (dice.Pick("+", "-", "*", "/", "+", "-", "*", dice.Percent(20) ? "%" : "/"), Operand(type, depth));
        string name = dice.Pick("+", "+", "-", "-", "*", "*", "&", "|", "^", "<<", ">>", ">>>", "/", "%");
        return (name, name switch
        {
            "<<" or ">>" or ">>>" => Operand(Primitive.Int, depth),
            "/" or "%" when dice.Percent(40) => type.Literal(dice, allowZero: false),
            "/" or "%" when dice.Percent(70) || !MayFault => $"({type})({Of(type, depth)} | 1)",
            "/" or "%" => Of(type, depth),
            _ => Operand(type, depth),
        });
    }

    private string Operand(DataType type, int depth) =>
        type is Primitive primitive && dice.Percent(30) ? primitive.Literal(dice) : Of(type, depth);

    private string Arithmetic(Primitive type, int depth)
    {
        if (dice.Percent(30))
            return Of(dice.Pick(Primitive.Numbers), depth);
        if (dice.Percent(10))
            return (type.IsSigned && (type.IsReal || dice.Percent(60)) ? "-" : "~") + Of(type, depth);
        (string name, string right) = Operation(type, depth);
        return $"{Of(type, depth)} {name} {right}";
    }

    private string Boolean(int depth)
    {
        if (dice.Percent(25))
            return $"({Condition(depth)} {dice.Pick("&&", "||", "&", "|", "^", "==")} {Condition(depth)})";
        Primitive type = dice.Pick(Primitive.Numbers);
        return $"{dice.Pick("", "", "!")}({Of(type, depth)} {dice.Pick(Comparisons)} {Operand(type, depth)})";
    }

    private string? Call(DataType type, int depth) =>
        helpers.FirstOrDefault(helper => helper.Result == type) is Helper helper
        && PlaceOf(helper.Reference) is Place place
            ? $"{helper.Name}({Of(helper.Value, depth)}, ref {place})" : null;

    private string Leaf(DataType type)
    {
        if (type is not Primitive primitive)
            return PickOf([.. Places, .. Values], type)?.Text ?? $"default({type})";
        if (dice.Percent(8))
            return $"Same({primitive.Literal(dice)})";
        if (dice.Percent(75) && PickOf([.. Places, .. Values], type) is Place place)
            return place.Text;
        Place source =
            dice.Pick([.. Places.Concat(Values).Where(p => p.Type is Primitive && p.Type != Primitive.Bool)]);
        return primitive == Primitive.Bool ? $"({source} > 0)" : $"unchecked(({type}){source})";
    }

    private Place? PickOf(List<Place> places, DataType type) =>
        places.FindAll(place => place.Type == type) is { Count: > 0 } found ? dice.Pick(found) : null;
}
