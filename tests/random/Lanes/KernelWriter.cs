using System.Text.RegularExpressions;

namespace Cilica.RandomPrograms;

/// <summary>
/// Writes the class of one seed: a data-parallel kernel with no races, to stress code that runs threads in SIMD lanes.
/// </summary>
/// <remarks>
/// The CLR runs its <c>Twin</c>, the same text as an iterator, which yields true at a barrier and false in a warp call.
/// Where the two differ, the text has «for the kernel¦for the twin».
/// </remarks>
internal sealed partial class KernelWriter
{
    public const string Prefix = "Lanes";
    public const int MaxBlock = 256;

    public const string Prelude = """
        using System.Collections.Generic;
        using System.Linq;
        using Cilica;
        using static Slots;

        """ + ProgramWriter.Prelude + """
        // What each thread gave to a call that threads make together, under the number of that call.
        static class Slots
        {
            public static long Slot(int call, int value) => (long)call << 32 | (uint)value;
            public static int Peek(long[] slots, int call, int thread, int absent) =>
                thread < slots.Length && slots[thread] >> 32 == call ? (int)slots[thread] : absent;
        }

        """;

    private const string Barrier = "«Block.Barrier();¦yield return true;»", Return = "«return;¦yield break;»";

    private readonly Dice dice;
    private readonly Arrays arrays;
    private readonly Expressions values;
    private readonly Statements statements;
    private readonly List<string> setUp = [];
    private readonly Dictionary<string, string> totals = [];
    private readonly string hashes;
    private readonly bool isPlain;

    private KernelWriter(int seed)
    {
        dice = new Dice(seed);
        isPlain = seed % 2 == 1;
        arrays = new Arrays(dice);
        hashes = arrays.Add("hashes", Primitive.Long, "n");
        values = new Expressions(dice, []) { MayFault = dice.Percent(25) };
        statements = new Statements(dice, values, [], $"{{ {hashes}[i] = h; {Return} }}") { Special = Special };
    }

    public static string Write(int seed) => new KernelWriter(seed).WriteClass(seed);

    [GeneratedRegex("«([^¦]*)¦([^»]*)»")]
    private static partial Regex Choice();

    [GeneratedRegex(@"(\w+|\([^)]*\))\[]")]
    private static partial Regex ArrayType();

    private string WriteClass(int seed)
    {
        int kind = dice.Below(10);
        (bool isLoop, bool cooperates, bool isFlat) = (kind < 2, kind >= 5 && !isPlain, dice.Percent(70));
        string locals = Locals();
        string body = $"{locals}\n" + (isPlain ? Stream() : cooperates ? Phases() : $"{Work()}\n{Finish()}");
        string index = isFlat ? "x" : "x < w ? y * w + x : n";
        string threads = isLoop ? "int t = x & 63, b = x / 64;" : """
            int x = «Grid.Index¦index».X, y = «Grid.Index¦index».Y, b = «Block.Index¦block».X;
            int t = «Block.ThreadIndex¦thread».Y * «Block.Size¦size».X + «Block.ThreadIndex¦thread».X;
            int team = «Block.Size¦size».X * «Block.Size¦size».Y;
            """;
        body = $"{threads}\n{string.Join('\n', setUp)}\n" + ((cooperates ? -1 : dice.Below(4)) switch
        {
            -1 => $"int i = {index};\n{body}",
            0 when !isLoop && isFlat => $"for (int i = x; i < n; i += «Grid.Size¦threads».X) {{\n{body}\n}}",
            1 when !isFlat => $"if (x >= w || y * w + x >= n) {Return}\nint i = y * w + x;\n{body}",
            2 => $"int i = {index};\nif (i < n) {{\n{body}\n}}",
            _ => $"int i = {index};\nif (i >= n) {Return}\n{body}",
        });

        string parameters = $"int n, int w, int m, float f, long g, int[] order{arrays.Parameters}";
        string kernel = Choice().Replace(body, "$1"), twin = Choice().Replace(body, "$2");
        // A device array takes no index but an int.
        if (isLoop)
            kernel = kernel.Replace("[(long)i]", "[i]").Replace("[(uint)i]", "[i]");
        string entry = !isLoop ? $"public static void Run({parameters}) {{\n{kernel}\n}}"
            : $"public static void Loop(Device device, {ArrayType().Replace(parameters, "DeviceArray<$1>")}) =>\n"
                + $"device.For({(isFlat ? "n, x" : "(n + w - 1) / w, w, (y, x)")} => {{\n{kernel}\n}});";
        return $$"""
            public static class {{Prefix}}{{seed}} {
            public const bool IsFlat = {{(isFlat ? "true" : "false")}}, IsPlain = {{(isPlain ? "true" : "false")}};
            public static int[] Lengths(int n, int w, int m, int cut) => [{{arrays.Lengths()}}];
            {{entry}}
            public static IEnumerable<bool> Twin(Dim3 index, Dim3 threads, Dim3 block, Dim3 thread, Dim3 size,
            Dictionary<string, Array> shared, long[] slots, {{parameters}}) {
            int call = 0{{(isLoop ? ", x = index.X, y = index.Y" : "")}};
            {{twin}}
            yield break;
            }
            }
            """;
    }

    private string Locals()
    {
        values.Values.AddRange(
        [
            new("i", Primitive.Int), new("t", Primitive.Int), new("m", Primitive.Int), new("w", Primitive.Int),
            new("b", Primitive.Int), new("f", Primitive.Float), new("g", Primitive.Long),
        ]);
        // One starts the same in every thread, and stays so until a branch or an assignment makes it differ.
        string text = "long h = g, v = i; int fuel = 6, u = m;";
        values.Places.AddRange([new("v", Primitive.Long), new("u", Primitive.Int)]);
        for (int n = dice.Below(3); n > 0; n--)
        {
            var local = new Place($"v{n}", dice.Pick(Primitive.All));
            text += $"\n{local.Type} {local} = {values.Of(local.Type, 0)};";
            values.Places.Add(local);
        }
        if (!isPlain && dice.Percent(30))
        {
            Primitive type = dice.Pick(Arrays.Types);
            text += $"\nvar own = new {type}[8];";
            values.Places.Add(new("own[m]", type));
            values.Places.Add(new($"own[{dice.Pick("1", "i & 7", "u & 7", "h & 7")}]", type));
        }

        for (int n = dice.Between(1, 2); n > 0; n--)
            values.Places.AddRange(arrays.Output(dice.Pick(isPlain ? IndexForm.Streams[..4] : IndexForm.Own)));
        if (dice.Percent(20))
        {
            // The judge sometimes passes one array for both.
            Primitive type = dice.Pick(Arrays.Types);
            for (int n = 0; n < 2; n++)
                values.Places.Add(new($"{arrays.Add("twice", type, "n")}[i]", type));
        }
        for (int n = dice.Between(1, 4); n > 0; n--)
            values.Values.Add(arrays.Input(dice.Pick(isPlain ? IndexForm.Streams : IndexForm.Any)));
        return text;
    }

    private string Work() => statements.Block(dice.Between(0, 2), most: 3);

    private Place Result() => dice.Pick(values.Places.FindAll(place =>
        place.Type is Primitive && place.Text.StartsWith("result", StringComparison.Ordinal)));

    // A short kernel that branches only at the edges of its data, as most do.
    private string Stream()
    {
        string Edge() => dice.Pick("i == 0", "i % w == 0", "i % w == w - 1", "i >= n - 3", "i / w == m", "m > 3");
        string Store(Place place) => $"{place} {dice.Pick("=", "+=")} {values.Of(place.Type, dice.Between(0, 2))};";
        string Sum(Place place, string k) =>
            $"{place.Type} {k}Sum = {values.Of(place.Type, 0)};\nfor (int {k} = 0; {k} < {dice.Pick("m", "3")}; {k}++) "
            + $"{dice.Pick($"{k}Sum", $"{k}Sum", place.Text)} += ({place.Type})"
            + $"{arrays.Input(dice.Pick(IndexForm.InLoop), k)};\n{place} += {k}Sum;";
        string One() => dice.Below(12) switch
        {
            0 => $"if ({Edge()}) {Return}",
            1 => $"if ({Edge()}) {Store(Result())} else {Store(Result())}",
            2 or 3 => Sum(Result(), statements.Name("k")),
            4 => Atomic(),
            5 when values.MayFault => $"{Store(Result())}\nv += 1000 / (order[i] - 77 * m);",
            5 or 6 => Store(dice.Pick(values.Places.FindAll(place => place.Type is Primitive { Name: not "bool" }))),
            _ => Store(Result()),
        };
        return string.Concat(Enumerable.Range(0, dice.Below(3)).Select(_ => $"{One()}\n")) + Store(Result());
    }

    private string Finish()
    {
        Place[] numbers = [.. values.Places.Where(place => place.Type is Primitive)];
        Place result = Result();
        return $"{result} = {values.Of(result.Type, 1)};\n"
            + string.Concat(numbers.Where(place => !place.Text.Contains("[i", StringComparison.Ordinal))
                .Select(place => $"h = Mix(h, {place}); "))
            + $"\n{hashes}[i] = h;";
    }

    private string Special(int depth) => dice.Below(depth > 0 ? 12 : 6) switch
    {
        0 or 1 => Accumulate(arrays.Input(dice.Pick(IndexForm.Any))),
        2 => $"if (i > m) {Accumulate(arrays.Input(new("i - m - 1", "n")))}",
        3 when values.MayFault => dice.Pick(
            $"if (i % 97 == 50 + m) {Accumulate(arrays.Input(new("i + w", "n")))}", "h += 1000 / (i - 40 * m - 21);",
            "if (order[i] == 77) throw new InvalidOperationException();", "h += checked((byte)(i + m));"),
        < 6 => Atomic(),
        6 or 7 => $"if ({Condition()}) {statements.Block(depth - 1)}"
            + (dice.Percent(50) ? $" else {statements.Block(depth - 1)}" : ""),
        _ => Loop(depth - 1),
    };

    private string Condition() => dice.Pick(
        "m > 2", "f > 0", "(b & 1) == 0", "u > 3", "(i & 1) == 0", "t < 5", "i % w == 0", "i / w == m", "i == n - 1",
        "order[i] % 3 == 0", "i > 20");

    private string Accumulate(Place value) => values.PlaceOf(value.Type) is Place sum && dice.Percent(70)
        ? $"{sum} += {value};"
        : $"h = Mix(h, {value});";

    private string Loop(int depth)
    {
        string k = statements.Name("k");
        string end = dice.Pick("m", "m", "8", "3", "(b & 7)", "(i & 7)", "(order[i] & 7)", "(u & 7)");
        string header = dice.Below(4) switch
        {
            0 => $"{k} = {end} - 1; {k} >= 0; {k}--",
            1 => $"{k} = {dice.Pick("t & 3", "m / 2")}; {k} < {end}; {k} += {dice.Between(1, 2)}",
            _ => $"{k} = 0; {k} < {end}; {k}++",
        };
        string leave = dice.Pick("break;", "continue;", $"{{ u = {k}; break; }}", $"{{ {hashes}[i] = h; {Return} }}");
        string When() => dice.Pick($"{k} == 2", $"{k} > (i & 3)", Condition(), values.Condition(1));
        string[] parts =
        [
            Accumulate(arrays.Input(dice.Pick(IndexForm.InLoop), k)),
            dice.Percent(40) ? $"if ({When()}) {leave}" : "",
            dice.Percent(50) ? statements.LoopBody(depth, new(k, Primitive.Int)) : "",
        ];
        return $"for (int {header}) {{\n{string.Join('\n', parts.OrderBy(_ => dice.Bits()))}\n}}";
    }

    // Each array takes one operation, whose order does not matter. Reals are given small whole numbers for that.
    private string Atomic()
    {
        string Cell(string operation, Primitive type, string index)
        {
            string key = operation + type;
            if (!totals.TryGetValue(key, out string? name))
                totals[key] = name = arrays.Add(operation == "Draw" ? "tickets" : "total", type, "16");
            return $"ref {name}[{index}]";
        }

        if (dice.Percent(15))
        {
            string ticket = $"Atomic.Add({Cell("Count", Primitive.Int, dice.Pick("0", "i & 1"))}, 1)";
            return $"Atomic.Add({Cell("Draw", Primitive.Int, $"{ticket} & 15")}, 1);";
        }
        Primitive type = dice.Pick([.. Arrays.Types.Where(each => each.MaxBytes >= 4)]);
        string operation = type.IsReal ? "Add" : dice.Pick("Add", "Add", "Min", "Max", "And", "Or", "Xor");
        string cell = Cell(operation, type, dice.Pick("0", "m", "i & 15", "order[i] & 15", "b & 15"));
        string value = type.IsReal ? $"({values.Of(Primitive.Int, 0)} & 3)" : dice.Pick("1", values.Of(type, 1));
        return $"Atomic.{operation}({cell}, ({type}){value});";
    }

    private string Phases()
    {
        Primitive type = dice.Pick(Arrays.Types);
        foreach ((string name, Primitive element) in new[] { ("tile", type), ("bins", Primitive.Int) })
        {
            setUp.Add($"«var {name} = Block.AllocateShared<{element}>({MaxBlock});¦shared.TryAdd(\"{name}\", "
                + $"new {element}[{MaxBlock}]); var {name} = ({element}[])shared[\"{name}\"];»");
            setUp.Add($"{name}[t] = ({element})t;");
        }
        setUp.Add(Barrier);

        // Threads past the end either leave at once, or stay for every barrier.
        bool leaves = dice.Percent(40);
        string Guarded(string text) => leaves ? text : $"if (i < n) {{\n{text}\n}}";
        string Phase(bool mayLoop) => dice.Below(mayLoop ? 8 : 6) switch
        {
            0 => $"for (int d = 128; d > 0; d /= 2) {{\nif (t < d && t + d < team) tile[t] += tile[t + d];\n"
                + $"{Barrier}\n}}\nh = Mix(h, tile[0]);\n{Barrier}",
            1 => Guarded($"Atomic.Add(ref bins[order[i] % team], {values.Of(Primitive.Int, 1)});")
                + $"\n{Barrier}\nv += bins[t];\n{Barrier}",
            2 => Collective(),
            < 6 => Guarded($"tile[{dice.Pick("t", "t", "team - 1 - t")}] = {values.Of(type, 1)};")
                + $"\n{Barrier}\n{Guarded(ReadingTile(type))}\n{Barrier}",
            6 => $"if ({dice.Pick("m > 2", "(b & 1) == 0")}) {{\n{Phase(false)}\n}}",
            _ => $"for (int round = 0; round < {dice.Pick("m", "2", "b % 3")}; round++) {{\n{Phase(false)}\n}}",
        };

        string phases = string.Join('\n', Enumerable.Range(0, dice.Between(1, 3)).Select(_ => Phase(true)));
        return (leaves ? $"if (i >= n) {Return}\n" : "") + $"{phases}\n{Guarded(Finish())}";
    }

    private string ReadingTile(Primitive type)
    {
        string index =
            dice.Pick("0", "t", "(t + 1) % team", "team - 1 - t", "t / 2", "Math.Max(t - 1, 0)", "order[i] % team");
        var neighbour = new Place($"tile[{index}]", type);
        values.Values.Add(neighbour);
        string text = $"{Accumulate(neighbour)}\n{Work()}";
        values.Values.Remove(neighbour);
        return text;
    }

    private string Collective()
    {
        int distance = dice.Pick(1, 2, 5, 16);
        string Peek(string thread, string absent) => $"Peek(slots, call, {thread}, {absent})";
        (string kernel, string twin, string isBarrier) = dice.Pick(
            ($"Warp.ShuffleXor((int)v, {distance})", Peek($"t ^ {distance}", "(int)v"), "false"),
            ($"Warp.ShuffleDown((int)v, {distance})",
                $"t % 32 + {distance} < 32 ? {Peek($"t + {distance}", "(int)v")} : (int)v", "false"),
            ("Warp.Ballot((v & 1) != 0)",
                $"Enumerable.Range(0, 32).Sum(lane => ({Peek("t / 32 * 32 + lane", "0")} & 1L) << lane)", "false"),
            ("Block.BarrierCount((v & 1) != 0)", $"Enumerable.Range(0, team).Sum(k => {Peek("k", "0")} & 1)", "true"));
        return $"«h += {kernel};¦slots[t] = Slot(++call, (int)v); yield return {isBarrier}; "
            + $"h += {twin}; yield return false;»";
    }
}
