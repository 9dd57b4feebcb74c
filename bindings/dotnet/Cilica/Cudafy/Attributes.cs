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

/// <summary>Marks a member that kernels do not use. A hint: only what a kernel reaches is translated.</summary>
[AttributeUsage(AttributeTargets.Method | AttributeTargets.Property | AttributeTargets.Constructor)]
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
