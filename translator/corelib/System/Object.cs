using Cilica.Corelib;

namespace System;

/// <summary>A boxed value. No other class inherits its field, whatever the compiler thinks.</summary>
public class Object
{
    internal readonly Box Boxed;
}
