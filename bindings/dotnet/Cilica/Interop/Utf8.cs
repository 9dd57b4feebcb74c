using System.Text;

namespace Cilica.Interop;

/// <summary>Converts text to and from the NUL-terminated UTF-8 of the C ABI.</summary>
internal static unsafe class Utf8
{
    public static byte[] Encode(string text) => Encoding.UTF8.GetBytes(text + '\0');

    public static string Decode(byte* text)
    {
        if (text == null)
            return "";
        int length = 0;
        while (text[length] != 0)
            length++;
        return new string((sbyte*)text, 0, length, Encoding.UTF8);
    }
}
