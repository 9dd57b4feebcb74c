using System.Text;

namespace Cilica.RandomPrograms;

/// <summary>Writes one class from one seed: random structs, helpers and methods, and a kernel to call them.</summary>
/// <remarks>
/// <c>Run</c> is the kernel and <c>Eval</c> its oracle. <c>Arguments</c> makes the arguments that follow their fixed
/// ones, and <c>Digest</c> sums up what one thread wrote to those.
/// </remarks>
internal sealed class ProgramWriter
{
    public const int Inputs = 48;

    /// <summary>What the classes of one file share.</summary>
    public const string Prelude = """
        using System;
        using System.Runtime.InteropServices;
        using static Common;

        static unsafe class Common
        {
            public static T Same<T>(T value) => value;
            public static ref T Choose<T>(bool first, ref T a, ref T b) => ref first ? ref a : ref b;
            public static long Mix(long h, long value) => h * 1000003 + value;
            public static long Mix(long h, ulong value) => Mix(h, (long)value);
            public static long Mix(long h, bool value) => Mix(h, value ? 1L : 0L);
            public static long Mix(long h, float value) => Mix(h, value != value ? 1L : *(int*)&value);
            public static long Mix(long h, double value) => Mix(h, value != value ? 1L : *(long*)&value);
        }

        """;

    private const int CellsPerThread = 4;
    private const int SharedLength = Inputs + 8;

    private readonly Dice dice;
    private readonly StringBuilder text = new();
    private readonly List<Struct> structs = [];
    private readonly List<Helper> helpers = [];
    private readonly Struct element;
    private readonly Place[] byValue;

    private ProgramWriter(int seed)
    {
        dice = new Dice(seed);
        while (structs.Count < 6)
            structs.Add(Struct.Invent(dice, $"S{structs.Count}", structs));
        element = dice.Pick(structs);
        byValue = [.. Enumerable.Range(0, dice.Between(1, 5)).Select(n => new Place($"a{n}", AnyType(40)))];
    }

    private string Parameters => string.Concat(byValue.Select(place => $"{place.Type} {place}, "))
        + $"long[] ints, double[] reals, long[] few, long[] cells, {element}[] items";

    private string Arguments => string.Concat(byValue.Select(place => $"{place}, ")) + "ints, reals, few, cells, items";

    /// <summary>Kernels are costly, so most hold many methods. One alone can be vectorised, so some hold one.</summary>
    public static int MethodCount(int seed) => (seed % 3) switch { 0 => 1, 1 => 14, _ => 15 };

    public static string Write(int seed) => new ProgramWriter(seed).WriteClass(seed);

    private static IEnumerable<Place> Leaves(Place place) =>
        place.Type.PlacesIn(place.Text).Where(part => part.Type is Primitive);

    private static string MixAll(IEnumerable<Place> places) =>
        string.Concat(places.SelectMany(Leaves).Select(leaf => $"h = Mix(h, {leaf}); "));

    private DataType AnyType(int structPercent) =>
        dice.Percent(structPercent) ? dice.Pick(structs) : dice.Pick(Primitive.All);

    private string Make(DataType type, string bits) =>
        type is Primitive primitive ? primitive.FromLong(bits) : $"Make{structs.FindIndex(s => s == type)}({bits})";

    private void Add(string lines) => text.Append(lines).Append('\n');

    private string WriteClass(int seed)
    {
        Add($"public static unsafe class Seed{seed} {{");
        for (int n = 0; n < structs.Count; n++)
            WriteStruct(n);
        for (int n = 0; n < 3; n++)
            WriteHelper($"H{n}");
        int count = MethodCount(seed);
        for (int n = 0; n < count; n++)
            WriteMethod($"M{n}");

        IEnumerable<string> calls =
            Enumerable.Range(0, count).Select(n => $"{(n + 1 < count ? n : "_")} => M{n}(i, {Arguments}),");
        string Series(int length, Func<string> next) =>
            string.Join(", ", Enumerable.Range(0, length).Select(_ => next()));
        Add($$"""
            public static long Eval(int method, int i, {{Parameters}}) => method switch {
            {{(count > 1 ? $"-1 => Layouts({Arguments})," : "")}}
            {{string.Join('\n', calls)}}
            };
            public static void Run(int method, int[] chosen, long[] results, {{Parameters}}) {
            int thread = Cilica.Grid.Index.X;
            if (thread < chosen.Length) results[chosen[thread]] = Eval(method, chosen[thread], {{Arguments}});
            }
            static long Layouts({{Parameters}}) {
            long h = 0; {{MixAll(byValue)}}
            return h{{string.Concat(structs.Select((_, n) => $" + Layout{n}()"))}};
            }
            public static long Digest(int i, {{Parameters}}) {
            long h = 0; {{MixAll([.. Cells(), new("items[i]", element)])}}
            return h;
            }
            public static object[] Arguments() {
            long[] ints = { {{Series(SharedLength, () => $"{dice.Integer()}L")}} };
            double[] reals = { {{Series(SharedLength, () => Primitive.Double.Literal(dice))}} };
            long[] few = ints[..{{dice.Between(6, 12)}}], cells = new long[{{Inputs * CellsPerThread}}];
            var items = Array.ConvertAll(ints, x => {{Make(element, "x")}});
            {{string.Concat(byValue.Select(place => $"var {place} = {Make(place.Type, $"Same({dice.Bits()}L)")}; "))}}
            return new object[] { {{Arguments}} };
            }
            }
            """);
        return text.ToString();
    }

    private static IEnumerable<Place> Cells() => Enumerable.Range(0, CellsPerThread)
        .Select(n => new Place($"cells[i * {CellsPerThread} + {n}]", Primitive.Long));

    private void WriteStruct(int n)
    {
        Struct type = structs[n];
        IEnumerable<string> fills =
            type.Fields.Select((field, at) => $"s.{field} = {Make(field.Type, $"x * {2 * at + 1}")}; ");
        IEnumerable<string> offsets = type.Fields.Select(field => $"h = Mix(h, (byte*)&s.{field} - (byte*)&s); ");
        Add(type.Declaration);
        Add($"static {type} Make{n}(long x) {{ {type} s = default; {string.Concat(fills)}return s; }}");
        Add($"public static long Layout{n}() {{ {type} s = default; long h = sizeof({type}); {string.Concat(offsets)}"
            + $"return h * {2 * n + 1}; }}");
    }

    private void WriteHelper(string name)
    {
        var helper = new Helper(name, AnyType(25), AnyType(25), dice.Percent(50) ? Primitive.Long : AnyType(25));
        var values = new Expressions(dice, [.. helpers]);
        values.Places.AddRange([.. helper.Value.PlacesIn("a"), .. helper.Reference.PlacesIn("b")]);
        values.Places.Add(new("c", Primitive.Long));
        string exit = $"return {Make(helper.Result, "h + c")};";
        Add($"static {helper.Result} {name}({helper.Value} a, ref {helper.Reference} b) {{");
        Add($"long h = 1; int fuel = 4; {MixAll([new("a", helper.Value), new("b", helper.Reference)])}long c = h;");
        Add(new Statements(dice, values, [], exit).Block(depth: dice.Below(2)));
        Add($"{exit}\n}}");
        helpers.Insert(0, helper);
    }

    private void WriteMethod(string name)
    {
        var values = new Expressions(dice, helpers);
        Place[] locals =
        [
            new("v", Primitive.Long),
            .. Enumerable.Range(0, dice.Between(2, 4)).Select(n => new Place($"v{n}", AnyType(15))),
        ];
        Add($"static long {name}(int i, {Parameters}) {{\nlong h = i; int fuel = 12;");
        foreach ((int n, Place local) in locals.Index())
        {
            string input = local.Type is Primitive { IsReal: true }
                ? $"({local.Type})reals[i + {n}]" : Make(local.Type, $"ints[i + {n}]");
            Add($"{local.Type} {local} = {input};");
            values.Places.AddRange(local.Type.PlacesIn(local.Text));
        }
        Add($"long[] own = new long[{dice.Between(7, 12)}];");
        values.Places.AddRange([dice.Pick([.. Cells()]), new($"own[{dice.Pick("1", "i % 7")}]", Primitive.Long)]);
        if (dice.Percent(30))
            values.Places.AddRange(element.PlacesIn("items[i]"));
        if (dice.Percent(30) && dice.Pick(byValue) is var argument)
            values.Places.AddRange(argument.Type.PlacesIn(argument.Text));
        values.Values.Add(new("reals[i + 7]", Primitive.Double));

        Add(new Statements(dice, values, ["own", "few", "few", "ints"], "return h;").Block(depth: 2, most: 3));
        Add($"{MixAll(locals)}\nreturn Mix(h, own[1] + own[i % 7]);\n}}");
    }
}
