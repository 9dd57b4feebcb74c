namespace Cudafy;

/// <summary>Marks a kernel, or a helper, type or static array that kernels use.</summary>
/// <param name="type">What the member is.</param>
[AttributeUsage(
    AttributeTargets.Method | AttributeTargets.Struct | AttributeTargets.Field | AttributeTargets.Enum
    | AttributeTargets.Class)]
public class CudafyAttribute(eCudafyType type) : Attribute
{
    /// <summary>Marks a void method as a kernel, and any other method as a helper.</summary>
    public CudafyAttribute() : this(eCudafyType.Auto) { }

    /// <summary>What the member is.</summary>
    public eCudafyType CudafyType { get; } = type;
}

/// <summary>Marks what a .cu file replaces. Such a method is refused; a struct or field is used as is.</summary>
/// <param name="type">What the member is.</param>
/// <param name="behaviour">A hint.</param>
[AttributeUsage(AttributeTargets.Method | AttributeTargets.Struct | AttributeTargets.Field)]
public class CudafyDummyAttribute(eCudafyType type, eCudafyDummyBehaviour behaviour = eCudafyDummyBehaviour.Default)
    : Attribute
{
    /// <summary>Marks a member whose kind follows from its declaration.</summary>
    public CudafyDummyAttribute() : this(eCudafyType.Auto) { }

    /// <summary>What the member is.</summary>
    public eCudafyType CudafyType { get; } = type;

    /// <summary>A hint.</summary>
    public eCudafyDummyBehaviour Behaviour { get; } = behaviour;
}

/// <summary>Marks a member that kernels do not use. A hint: only what a kernel reaches is translated.</summary>
[AttributeUsage(
    AttributeTargets.Method | AttributeTargets.Property | AttributeTargets.Constructor | AttributeTargets.Field)]
public class CudafyIgnoreAttribute : Attribute;

/// <summary>A hint on inlining. The optimiser decides.</summary>
/// <param name="mode">The wish.</param>
[AttributeUsage(AttributeTargets.Method)]
public class CudafyInlineAttribute(eCudafyInlineMode mode) : Attribute
{
    /// <summary>Asks for inlining.</summary>
    public CudafyInlineAttribute() : this(eCudafyInlineMode.Force) { }

    /// <summary>The wish.</summary>
    public eCudafyInlineMode Mode { get; } = mode;
}

/// <summary>A hint on where a parameter's memory is. The translator works that out from the call.</summary>
/// <param name="qualifier">The address space.</param>
[AttributeUsage(AttributeTargets.Parameter)]
public class CudafyAddressSpaceAttribute(eCudafyAddressSpace qualifier) : Attribute
{
    /// <summary>The address space.</summary>
    public eCudafyAddressSpace Qualifier { get; } = qualifier;
}
