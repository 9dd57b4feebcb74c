using System.Reflection;

namespace Cilica;

/// <summary>What only .NET knows of a declared parameter: the identity of its struct type.</summary>
internal sealed class KernelParameter
{
    private readonly bool isStruct;
    private Delegate? addMembers;
    private Action<PendingLaunch, object>? addBoxedMembers;

    public KernelParameter(ParameterInfo parameter)
    {
        Name = parameter.Name;
        ElementType = ElementOf(parameter.ParameterType);
        isStruct = Layout.CodeOf(ElementType) == cilica_type.CILICA_TYPE_STRUCT;
    }

    /// <summary>For a kernel whose method is not in this program. The library alone checks its arguments.</summary>
    public KernelParameter(string name)
    {
        Name = name;
        ElementType = typeof(object);
    }

    public string? Name { get; }

    /// <summary>The type of the value, or of an array's elements.</summary>
    public Type ElementType { get; }

    /// <summary>For a struct that holds arrays, which is passed member by member.</summary>
    public List<FieldPath> Members { get; } = [];

    /// <summary>For a jagged array: whether the kernel may write its rows. Null for any other parameter.</summary>
    public bool? WritesRows { get; set; }

    public void AddMembers<T>(PendingLaunch launch, T value)
    {
        if (typeof(T) == ElementType)
            ((Action<PendingLaunch, T>)(addMembers ??= FieldPath.Compile<T>(Members)))(launch, value);
        else
            (addBoxedMembers ??= FieldPath.Compile<object>(Members))(launch, value!);
    }

    public static bool MayBeWritten(cilica_parameter parameter) =>
        (parameter.flags & (uint)cilica_parameter_flag.CILICA_PARAMETER_MAY_BE_WRITTEN) != 0;

    public static Type ElementOf(Type type)
    {
        if (type == typeof(string))
            return typeof(char);
        if (typeof(IDeviceArray).IsAssignableFrom(type))
            return type.GetGenericArguments()[0];
        return type.GetElementType() ?? type;
    }

    /// <summary>The library checks numbers and ranks, but can tell structs apart by their size alone.</summary>
    public bool Accepts(Layout layout) =>
        ReferenceEquals(layout.Type, ElementType) || !(isStruct || layout.Code == cilica_type.CILICA_TYPE_STRUCT)
        || ElementType == typeof(object);
}
