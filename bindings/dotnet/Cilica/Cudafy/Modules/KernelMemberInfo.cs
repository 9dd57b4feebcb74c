using System.Reflection;

namespace Cudafy;

/// <summary>What a function of a module is for.</summary>
public enum eKernelMethodType
{
    /// <summary>A kernel, which the host launches.</summary>
    Global,

    /// <summary>A helper, which kernels call.</summary>
    Device,
}

/// <summary>A member of a module.</summary>
public abstract class KernelMemberInfo
{
    private protected KernelMemberInfo(string name, Type? type)
    {
        Name = name;
        Type = type;
    }

    /// <summary>The member's name.</summary>
    public string Name { get; }

    /// <summary>The type that declares it, or that it is. Null when the program does not have that type.</summary>
    public Type? Type { get; }
}

/// <summary>A kernel, or a marked helper.</summary>
public class KernelMethodInfo : KernelMemberInfo
{
    internal KernelMethodInfo(string name, MethodInfo? method, eKernelMethodType methodType)
        : base(name, method?.DeclaringType)
    {
        Method = method;
        MethodType = methodType;
    }

    /// <summary>Null for a kernel of a module file, when the program does not have its assembly.</summary>
    public MethodInfo? Method { get; }

    /// <summary>Whether it can be launched.</summary>
    public eKernelMethodType MethodType { get; }
}

/// <summary>A marked static array.</summary>
public class KernelConstantInfo : KernelMemberInfo
{
    internal KernelConstantInfo(FieldInfo field) : base(field.Name, field.DeclaringType) => Information = field;

    /// <summary>The field.</summary>
    public FieldInfo Information { get; }
}

/// <summary>A marked struct or enum.</summary>
public class KernelTypeInfo : KernelMemberInfo
{
    internal KernelTypeInfo(Type type) : base(type.Name, type) { }
}
