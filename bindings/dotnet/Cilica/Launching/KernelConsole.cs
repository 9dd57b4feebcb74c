using System.Collections.Concurrent;
using System.Globalization;
using System.Runtime.InteropServices;
using static Cilica.Interop.cilica_text_kind;
using static Cilica.Interop.cilica_type;

namespace Cilica;

/// <summary>Formats what kernels print, as .NET would have, and writes it to <see cref="Console.Out"/>.</summary>
internal static unsafe class KernelConsole
{
    private static readonly ConcurrentDictionary<string, Type?> Enums = new();
    private static int isRegistered;

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    private delegate void Handler(void* context, cilica_text_part* message, uint endsLine);

    public static void Register()
    {
        if (Interlocked.Exchange(ref isRegistered, 1) != 0)
            return;
        Handler handler = Print;
        // Never freed: native code may call it for as long as this assembly is loaded.
        GCHandle.Alloc(handler);
        cilica_set_print_handler(Marshal.GetFunctionPointerForDelegate((Delegate)handler), null).Check();
        AppDomain.CurrentDomain.DomainUnload += (_, _) => cilica_set_print_handler(IntPtr.Zero, null);
    }

    private static void Print(void* context, cilica_text_part* message, uint endsLine)
    {
        try
        {
            string text = RenderOrExplain(message);
            if (endsLine != 0)
                Console.Out.WriteLine(text);
            else
                Console.Out.Write(text);
        }
        catch (Exception)
        {
            // The console itself failed, so there is nowhere to say so, and nothing may cross into native code.
        }
    }

    private static string RenderOrExplain(cilica_text_part* message)
    {
        try
        {
            return Render(message);
        }
        catch (Exception error) when (error is FormatException or ArgumentException or OutOfMemoryException)
        {
            return $"[Cilica: a kernel's message could not be formatted. {error.Message}]";
        }
    }

    private static string Render(cilica_text_part* part)
    {
        object value = ValueOf(part);
        string? format = part->format_length == 0 ? null : Text(part->format, part->format_length);
        string text = value is IFormattable formattable ? formattable.ToString(format, null) : value.ToString()!;
        return part->alignment < 0 ? text.PadRight(-part->alignment) : text.PadLeft(part->alignment);
    }

    private static object ValueOf(cilica_text_part* part) => part->kind switch
    {
        CILICA_TEXT_LITERAL => Text(part->text, part->text_length),
        CILICA_TEXT_SEQUENCE => string.Concat(Parts(part, 0, render: true)),
        CILICA_TEXT_FORMAT =>
            string.Format(CultureInfo.CurrentCulture, Render(part->parts), Parts(part, 1, render: false)),
        CILICA_TEXT_FLOAT16 => HalfOf((ushort)part->bits),
        _ => part->text_length != 0 && FindEnum(Text(part->text, part->text_length)) is Type type
            ? Enum.ToObject(type, NumberOf(part->type, part->bits))
            : NumberOf(part->type, part->bits),
    };

    private static object[] Parts(cilica_text_part* parent, int first, bool render)
    {
        var values = new object[parent->part_count - first];
        for (int index = 0; index < values.Length; index++)
        {
            cilica_text_part* part = parent->parts + first + index;
            values[index] = render ? Render(part) : ValueOf(part);
        }
        return values;
    }

    private static string Text(void* characters, uint length) => new((char*)characters, 0, (int)length);

    private static object NumberOf(cilica_type type, ulong bits) => type switch
    {
        CILICA_TYPE_BOOL => bits != 0,
        CILICA_TYPE_CHAR16 => (char)bits,
        CILICA_TYPE_INT8 => (sbyte)bits,
        CILICA_TYPE_UINT8 => (byte)bits,
        CILICA_TYPE_INT16 => (short)bits,
        CILICA_TYPE_UINT16 => (ushort)bits,
        CILICA_TYPE_INT32 => (int)bits,
        CILICA_TYPE_UINT32 => (uint)bits,
        CILICA_TYPE_INT64 => (long)bits,
        CILICA_TYPE_FLOAT32 => *(float*)&bits,
        CILICA_TYPE_FLOAT64 => *(double*)&bits,
        _ => (object)bits,
    };

    // By reflection, since two of our targets lack the type. A kernel that prints one runs where it exists.
    private static object HalfOf(ushort bits) =>
        typeof(BitConverter).GetMethod("UInt16BitsToHalf")?.Invoke(null, [bits])
            ?? throw new FormatException("This runtime has no Half.");

    // Among the loaded assemblies, since the kernel's may be in another load context than ours.
    private static Type? FindEnum(string name) => Enums.GetOrAdd(name, _ => Type.GetType(
        name,
        wanted => AppDomain.CurrentDomain.GetAssemblies().LastOrDefault(each => each.GetName().Name == wanted.Name),
        null,
        throwOnError: false));
}
