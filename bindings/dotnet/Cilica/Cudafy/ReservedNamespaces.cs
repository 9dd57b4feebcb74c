// A `using` of a namespace compiles only if some type is in it, and many programs import these without using them.
#pragma warning disable IDE0161 // One file, many namespaces.

namespace GASS.CUDA.Types
{
    internal static class Reserved;
}

namespace GASS.Types
{
    internal static class Reserved;
}
