namespace Cilica;

/// <summary>
/// Lets a kernel fuse, regroup and approximate its floating-point arithmetic, so that its results may differ from
/// .NET's, between devices, and between launches.
/// </summary>
/// <remarks>Mark the kernel's method or lambda, or a type around it. It covers all that the kernel calls.</remarks>
[AttributeUsage(AttributeTargets.Method | AttributeTargets.Class | AttributeTargets.Struct, Inherited = false)]
public sealed class FastMathAttribute : Attribute;

/// <summary>
/// Removes a kernel's index checks. A bad index then corrupts memory or ends the process, as it would in C.
/// </summary>
/// <inheritdoc cref="FastMathAttribute" path="/remarks"/>
[AttributeUsage(AttributeTargets.Method | AttributeTargets.Class | AttributeTargets.Struct, Inherited = false)]
public sealed class UncheckedAttribute : Attribute;
