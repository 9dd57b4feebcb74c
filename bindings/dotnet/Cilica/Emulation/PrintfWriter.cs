using System.Text;
using System.Text.RegularExpressions;

namespace Cilica.Emulation;

/// <summary>Stands before the console during a launch, so that a kernel's C formats print as on a device.</summary>
internal sealed unsafe class PrintfWriter(TextWriter console) : TextWriter(console.FormatProvider)
{
    private static readonly object Turn = new();
    private static readonly Regex DotNetItem = new(@"\{\d");
    private static TextWriter? original, installed;
    private static int launches;

    public override Encoding Encoding => console.Encoding;

    public static void Around(Action launch)
    {
        lock (Turn)
        {
            if (launches++ == 0)
            {
                Console.SetOut(new PrintfWriter(original = Console.Out));
                installed = Console.Out;
            }
        }
        try
        {
            launch();
        }
        finally
        {
            lock (Turn)
            {
                if (--launches == 0 && Console.Out == installed)
                    Console.SetOut(original!);
            }
        }
    }

    public override void Flush() => console.Flush();

    public override void Write(char value) => console.Write(value);

    public override void Write(char[] buffer, int index, int count) => console.Write(buffer, index, count);

    public override void Write(string? value) => console.Write(value);

    public override void WriteLine() => console.WriteLine();

    public override void WriteLine(string? value) => console.WriteLine(value);

    public override void Write(string format, object? arg0) => Write(Format(format, arg0));

    public override void Write(string format, object? arg0, object? arg1) => Write(Format(format, arg0, arg1));

    public override void Write(string format, object? arg0, object? arg1, object? arg2) =>
        Write(Format(format, arg0, arg1, arg2));

    public override void Write(string format, params object?[] arg) => Write(Format(format, arg));

    public override void WriteLine(string format, object? arg0) => WriteLine(Format(format, arg0));

    public override void WriteLine(string format, object? arg0, object? arg1) => WriteLine(Format(format, arg0, arg1));

    public override void WriteLine(string format, object? arg0, object? arg1, object? arg2) =>
        WriteLine(Format(format, arg0, arg1, arg2));

    public override void WriteLine(string format, params object?[] arg) => WriteLine(Format(format, arg));

#if NET
    public override void Write(string format, params ReadOnlySpan<object?> arg) => Write(Format(format, arg.ToArray()));

    public override void WriteLine(string format, params ReadOnlySpan<object?> arg) =>
        WriteLine(Format(format, arg.ToArray()));
#endif

    private static string FormatAsC(object?[] pieces)
    {
        var parts = new cilica_text_part[pieces.Length];
        string[] texts = [.. pieces.Select(piece => piece is ValueType ? "" : piece?.ToString() ?? "")];
        fixed (char* all = string.Concat(texts))
        fixed (cilica_text_part* first = parts)
        {
            for (int i = 0, start = 0; i < parts.Length; start += texts[i++].Length)
            {
                parts[i] = new cilica_text_part { text = all + start, text_length = (uint)texts[i].Length };
                cilica_type type = Layout.CodeOf(pieces[i]?.GetType() ?? typeof(object));
                if (type == cilica_type.CILICA_TYPE_STRUCT)
                    continue;
                ulong bits = 0;
                Layout.Of(pieces[i]!.GetType()).Unbox(pieces[i]!, &bits);
                parts[i] = new cilica_text_part { kind = cilica_text_kind.CILICA_TEXT_VALUE, type = type, bits = bits };
            }
            var message = new cilica_text_part
            {
                kind = cilica_text_kind.CILICA_TEXT_FORMAT,
                parts = first,
                part_count = (uint)parts.Length,
            };
            byte* text;
            ulong size;
            cilica_text_render(&message, &text, &size).Check();
            return Utf8.Decode(text);
        }
    }

    private string Format(string format, params object?[] arguments) =>
        KernelThread.Current != null && format.Contains('%') && !DotNetItem.IsMatch(format)
            ? FormatAsC([format, .. arguments])
            : string.Format(FormatProvider, format, arguments);
}
