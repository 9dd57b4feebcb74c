using Cilica.Corelib;

namespace Microsoft.VisualBasic.CompilerServices;

/// <summary>What <c>CStr</c> and <c>&amp;</c> compile to.</summary>
public static partial class Conversions
{
    public static string ToString(bool value) => TextBuilder.Of(value);
    public static string ToString(char value) => TextBuilder.Of(value);
    public static string ToString(byte value) => TextBuilder.Of(value);
    public static string ToString(short value) => TextBuilder.Of(value);
    public static string ToString(int value) => TextBuilder.Of(value);
    public static string ToString(uint value) => TextBuilder.Of(value);
    public static string ToString(long value) => TextBuilder.Of(value);
    public static string ToString(ulong value) => TextBuilder.Of(value);
    public static string ToString(float value) => TextBuilder.Of(value);
    public static string ToString(double value) => TextBuilder.Of(value);
}
