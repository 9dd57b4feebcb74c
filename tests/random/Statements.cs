namespace Cilica.RandomPrograms;

/// <summary>Writes statements that always end. They add what they see to <c>h</c>, and use up <c>fuel</c>.</summary>
/// <param name="arrays">Arrays of long to index. Only the first is the thread's own, to be written.</param>
/// <param name="exit">A return statement for the method.</param>
internal sealed class Statements(Dice dice, Expressions values, string[] arrays, string exit)
{
    private int names;
    private int loops;

    /// <summary>Writes a further kind of statement, of at most the given depth.</summary>
    public Func<int, string>? Special { get; init; }

    public string Block(int depth, int most = 2)
    {
        (int places, int readable) = (values.Places.Count, values.Values.Count);
        string text = string.Join('\n', Enumerable.Range(0, dice.Between(1, most)).Select(_ =>
            Special != null && dice.Percent(55) ? Special(depth) : One(depth)));
        values.Places.RemoveRange(places, values.Places.Count - places);
        values.Values.RemoveRange(readable, values.Values.Count - readable);
        return $"{{\n{text}\n}}";
    }

    private string One(int depth) => dice.Below(depth > 0 ? 25 : 10) switch
    {
        < 3 => Assignment(),
        < 5 => CompoundAssignment(),
        < 7 => Observation(),
        7 => Reference(),
        8 when loops > 0 => $"if ({values.Condition(1)}) {dice.Pick("break", "continue")};",
        8 => dice.Percent(80) || !values.MayFault ? $"if ({values.Condition(1)} && (h & 3) == 0) {exit}"
            : $"if ({values.Condition(1)} && (h & 7) == 0) throw new InvalidOperationException();",
        9 => Assignment(),
        < 13 => $"if ({values.Condition()}) {Block(depth - 1)}" + (dice.Percent(50) ? $" else {Block(depth - 1)}" : ""),
        13 => Switch(depth - 1),
        < 17 => CountedLoop(depth - 1),
        17 => WrappingLoop(depth - 1),
        18 => $"while ({values.Condition()} && --fuel > 0) {LoopBody(depth - 1)}",
        19 => $"do {LoopBody(depth - 1)} while (--fuel > 0 && {values.Condition()});",
        20 => Jumps(depth - 1),
        21 => $"try {Block(depth - 1)} finally {{ h = Mix(h, {values.Of(Primitive.Long, 0)}); }}",
        _ => arrays.Length > 0 ? ArrayLoop(depth - 1) : Observation(),
    };

    public string Name(string prefix) => $"{prefix}{names++}";

    private string Observation() => $"h = Mix(h, {values.Of(dice.Pick(Primitive.All), 3)});";

    private string Assignment()
    {
        Place place = dice.Pick(values.Places);
        return $"{place} = {values.Of(place.Type)};";
    }

    private string CompoundAssignment()
    {
        Place place = dice.Pick(values.Places);
        if (place.Type is not Primitive type || type == Primitive.Bool)
            return Assignment();
        (string name, string right) = values.Operation(type, 1);
        string statement = dice.Percent(15) ? $"{place}{dice.Pick("++", "--")};" : $"{place} {name}= {right};";
        return dice.Percent(5) && values.MayFault ? $"checked {{ {statement} }}" : statement;
    }

    private string Reference()
    {
        DataType type = dice.Percent(50) ? Primitive.Long : dice.Pick(values.Places).Type;
        string condition = values.Condition(1), name = Name("r");
        Place first = values.PlaceOf(type)!, second = values.PlaceOf(type)!, third = values.PlaceOf(type)!;
        string target = dice.Percent(50) ? $"{condition} ? ref {first} : ref {second}"
            : $"Choose({condition}, ref {first}, ref {second})";
        string declaration = $"scoped ref {type} {name} = ref {target};\n";
        if (dice.Percent(40))
            declaration += $"for (int {name}n = 0; {name}n < 2; {name}n++, {name} = ref {third})\n";
        string assignment = $"{name} = {values.Of(type, 1)};";
        values.Places.AddRange(type.PlacesIn(name));
        return declaration + assignment;
    }

    private string Switch(int depth)
    {
        int label = dice.Between(-2, 1);
        IEnumerable<string> sections = Enumerable.Range(0, dice.Between(1, 4)).Select(_ =>
            $"case {label += dice.Pick(1, 1, 1, 2)}: {(dice.Percent(30) ? $"case {++label}: " : "")}"
            + $"{Block(depth, 1)} {dice.Pick("break", "break", "goto default")};");
        string selector = dice.Percent(10) ? $"Same({dice.Below(4)})"
            : $"{values.Of(dice.Pick(Primitive.Int, Primitive.Long), 1)} % 7";
        return $"switch ({selector}) {{\n{string.Join('\n', sections)}\ndefault: {Block(depth, 1)} break;\n}}";
    }

    // Each label can be reached from before and after, so the loops are often irreducible.
    private string Jumps(int depth)
    {
        string[] labels = [.. Enumerable.Range(0, dice.Between(2, 3)).Select(_ => Name("L"))];
        string Jump() => $"if ({values.Condition(1)} && --fuel > 0) goto {dice.Pick(labels)};\n";
        return Jump() + string.Concat(labels.Select(label => $"{label}: {Block(depth, 1)}\n{Jump()}"));
    }

    public string LoopBody(int depth, Place? counter = null)
    {
        loops++;
        if (counter != null)
            values.Values.Add(counter);
        string body = Block(depth);
        if (counter != null)
            values.Values.Remove(counter);
        loops--;
        return body;
    }

    private string Bound(int least, int greatest) => dice.Percent(50) ? $"{dice.Between(least, greatest)}"
        : $"({least} + (int)((uint){values.Of(Primitive.Int, 0)} % {greatest - least + 1}))";

    private string CountedLoop(int depth)
    {
        Primitive type = dice.Pick([.. Primitive.Integers, Primitive.Int, Primitive.Int, Primitive.Int]);
        string comparison = dice.Pick("<", "<=", ">", ">=", "!="), k = Name("k");
        bool rises = comparison == "!=" ? dice.Percent(50) : comparison[0] == '<';
        int step = comparison == "!=" ? 1 : dice.Pick(1, 1, 2, 3), origin = type.IsSigned ? -3 : 3;
        string low = Bound(origin, origin + 3), high = Bound(origin + (comparison == "!=" ? 3 : 1), origin + 8);
        return $"for ({type} {k} = ({type})({(rises ? low : high)}), {k}End = ({type})({(rises ? high : low)}); "
            + $"{k} {comparison} {k}End; {k} {(rises ? '+' : '-')}= ({type}){step}) "
            + $"{{\nh = Mix(h, {k});\n{LoopBody(depth, new(k, type))}\n}}";
    }

    private string WrappingLoop(int depth)
    {
        Primitive type = dice.Pick(Primitive.Numbers);
        string k = Name("k");
        return $"for ({type} {k} = {values.Of(type, 0)}; {k} {dice.Pick(Expressions.Comparisons)} {type.Literal(dice)} "
            + $"&& --fuel > 0; {k} {dice.Pick('+', '-')}= {type.Literal(dice)}) {LoopBody(depth, new(k, type))}";
    }

    // The shapes whose index checks an optimiser wants to move or drop, and some that only look like them.
    private string ArrayLoop(int depth)
    {
        string k = Name("k"), array = dice.Pick(arrays), offset = $"{k}Offset";
        string start = dice.Percent(90) ? Bound(0, 2) : Bound(-1, 1);
        string end = dice.Percent(25) ? $"{arrays[0]}.Length" : Bound(0, 7);
        string header = dice.Below(5) switch
        {
            0 => $"{k} = {end} - 1; {k} >= {k}Start; {k} -= {dice.Pick(1, 1, 2)}",
            1 => $"{k} = {k}Start, {k}End = {end}; {k} <= {k}End; {k}++",
            _ => $"{k} = {k}Start, {k}End = {end}; {k} < {k}End; {k} += {dice.Pick(1, 1, 1, 2, 3)}",
        };
        string Index() => dice.Pick(
            k, k, k, $"{k} + {offset}", $"{k} + {offset}", $"{offset} + 6 - {k}", $"{k} * 2", $"{k} * {offset}",
            $"{k} * {k} % 9", $"({k} ^ {offset}) & 7", $"{k} / 2", offset, $"(long){k} + 1", $"(uint){k}",
            $"(byte)({k} + 254) % 8", $"{k} * 0x40000000 * {dice.Pick(1, 4, 4)} + {k}");
        string declarations = $"int {k}Start = {start}, {offset} = "
            + (dice.Percent(90) ? Bound(0, 3) : values.Of(Primitive.Int, 0));
        string access = dice.Below(4) switch
        {
            0 => $"{arrays[0]}[{Index()}] += {array}[{Index()}];",
            1 => $"if ({values.Condition(1)}) h = Mix(h, {array}[{Index()}]);",
            _ => $"h = Mix(h, {array}[{Index()}]);",
        };
        string rest = dice.Percent(50) ? LoopBody(depth, new(k, Primitive.Int)) : "";
        return $"{declarations};\nfor (int {header}) {{\n{(dice.Percent(50) ? access + rest : rest + access)}\n}}";
    }
}
