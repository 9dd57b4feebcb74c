// A `using` of a namespace compiles only if some type is in it, and many programs import these without using them.
#pragma warning disable IDE0161 // One file, many namespaces.

namespace Cudafy.Maths.BLAS.Types
{
    internal static class Reserved;
}

namespace Cudafy.Maths.FFT
{
    internal static class Reserved;
}

namespace Cudafy.Maths.LA
{
    internal static class Reserved;
}

namespace Cudafy.Maths.RAND
{
    internal static class Reserved;
}

namespace Cudafy.Maths.SPARSE.Types
{
    internal static class Reserved;
}

namespace Cudafy.Rand
{
    internal static class Reserved;
}

namespace GASS.CUDA.Types
{
    internal static class Reserved;
}

namespace GASS.Types
{
    internal static class Reserved;
}
