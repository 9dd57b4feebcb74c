using Cilica.Corelib;

namespace Cilica.Corelib
{
    internal partial struct Number<T>
    {
        public readonly string ToString() => TextBuilder.Of(value);

        public readonly string ToString(string? format) => TextBuilder.Of(value, format);
    }
}

namespace System
{
    /// <summary>A kernel has no culture of its own to pass: the host's current one is used.</summary>
    public interface IFormatProvider;

    public interface IFormattable
    {
        string ToString(string? format, IFormatProvider? provider);
    }

    public partial struct Char
    {
        public static string ToString(char value) => TextBuilder.Of(value);
    }

    public readonly partial struct Half
    {
        public string ToString() => TextBuilder.Of(this);

        public string ToString(string? format) => TextBuilder.Of(this, format);
    }
}
