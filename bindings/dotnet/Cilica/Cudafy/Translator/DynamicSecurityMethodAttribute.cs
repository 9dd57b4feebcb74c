namespace System.Security;

/// <summary>
/// The compiler knows this attribute by name and sets the method's RequireSecObject flag. The JIT then keeps the
/// caller's stack frame: it neither inlines the caller nor lets it make a tail call.
/// </summary>
[AttributeUsage(AttributeTargets.Method)]
internal sealed class DynamicSecurityMethodAttribute : Attribute;
