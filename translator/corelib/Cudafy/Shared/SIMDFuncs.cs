using static Cudafy.SIMDFunctions.Lanes;
using static Cudafy.SIMDFunctions.Lanes.Mode;
using static Cudafy.SIMDFunctions.Lanes.Operation;

namespace Cudafy.SIMDFunctions;

#pragma warning disable CS1591 // The names follow one scheme, which the class describes.

/// <summary>CUDA's arithmetic on the two halves (suffix 2) or the four bytes (suffix 4) of a word.</summary>
/// <remarks>
/// Before the suffix, <c>s</c> is signed and <c>u</c> unsigned; <c>ss</c> and <c>us</c> also saturate, where the others
/// wrap. For true, <c>vset</c> gives 1 in a lane and <c>vcmp</c> all ones. <c>vavg</c> rounds away from zero and
/// <c>vhadd</c> down. <c>vsad</c> adds up the absolute differences of the lanes.
/// </remarks>
public static class SIMDFuncs
{
    public static uint vabs2(this GThread thread, uint a) => Map(2, Abs, Signed, a, 0);
    public static uint vabsss2(this GThread thread, uint a) => Map(2, Abs, SignedSaturated, a, 0);
    public static uint vneg2(this GThread thread, uint a) => Map(2, Negate, Signed, a, 0);
    public static uint vnegss2(this GThread thread, uint a) => Map(2, Negate, SignedSaturated, a, 0);
    public static uint vadd2(this GThread thread, uint a, uint b) => Map(2, Add, Unsigned, a, b);
    public static uint vaddss2(this GThread thread, uint a, uint b) => Map(2, Add, SignedSaturated, a, b);
    public static uint vaddus2(this GThread thread, uint a, uint b) => Map(2, Add, UnsignedSaturated, a, b);
    public static uint vsub2(this GThread thread, uint a, uint b) => Map(2, Subtract, Unsigned, a, b);
    public static uint vsubss2(this GThread thread, uint a, uint b) => Map(2, Subtract, SignedSaturated, a, b);
    public static uint vsubus2(this GThread thread, uint a, uint b) => Map(2, Subtract, UnsignedSaturated, a, b);
    public static uint vabsdiffs2(this GThread thread, uint a, uint b) => Map(2, Distance, Signed, a, b);
    public static uint vabsdiffu2(this GThread thread, uint a, uint b) => Map(2, Distance, Unsigned, a, b);
    public static uint vsads2(this GThread thread, uint a, uint b) => Map(2, TotalDistance, Signed, a, b);
    public static uint vsadu2(this GThread thread, uint a, uint b) => Map(2, TotalDistance, Unsigned, a, b);
    public static uint vavgs2(this GThread thread, uint a, uint b) => Map(2, Average, Signed, a, b);
    public static uint vavgu2(this GThread thread, uint a, uint b) => Map(2, Average, Unsigned, a, b);
    public static uint vhaddu2(this GThread thread, uint a, uint b) => Map(2, HalfSum, Unsigned, a, b);
    public static uint vmaxs2(this GThread thread, uint a, uint b) => Map(2, Max, Signed, a, b);
    public static uint vmaxu2(this GThread thread, uint a, uint b) => Map(2, Max, Unsigned, a, b);
    public static uint vmins2(this GThread thread, uint a, uint b) => Map(2, Min, Signed, a, b);
    public static uint vminu2(this GThread thread, uint a, uint b) => Map(2, Min, Unsigned, a, b);
    public static uint vseteq2(this GThread thread, uint a, uint b) => Map(2, Equal, Unsigned, a, b);
    public static uint vsetne2(this GThread thread, uint a, uint b) => Map(2, NotEqual, Unsigned, a, b);
    public static uint vsetges2(this GThread thread, uint a, uint b) => Map(2, AtLeast, Signed, a, b);
    public static uint vsetgeu2(this GThread thread, uint a, uint b) => Map(2, AtLeast, Unsigned, a, b);
    public static uint vsetgts2(this GThread thread, uint a, uint b) => Map(2, Above, Signed, a, b);
    public static uint vsetgtu2(this GThread thread, uint a, uint b) => Map(2, Above, Unsigned, a, b);
    public static uint vsetles2(this GThread thread, uint a, uint b) => Map(2, AtMost, Signed, a, b);
    public static uint vsetleu2(this GThread thread, uint a, uint b) => Map(2, AtMost, Unsigned, a, b);
    public static uint vsetlts2(this GThread thread, uint a, uint b) => Map(2, Below, Signed, a, b);
    public static uint vsetltu2(this GThread thread, uint a, uint b) => Map(2, Below, Unsigned, a, b);
    public static uint vcmpeq2(this GThread thread, uint a, uint b) => thread.vseteq2(a, b) * 0xFFFF;
    public static uint vcmpne2(this GThread thread, uint a, uint b) => thread.vsetne2(a, b) * 0xFFFF;
    public static uint vcmpges2(this GThread thread, uint a, uint b) => thread.vsetges2(a, b) * 0xFFFF;
    public static uint vcmpgeu2(this GThread thread, uint a, uint b) => thread.vsetgeu2(a, b) * 0xFFFF;
    public static uint vcmpgts2(this GThread thread, uint a, uint b) => thread.vsetgts2(a, b) * 0xFFFF;
    public static uint vcmpgtu2(this GThread thread, uint a, uint b) => thread.vsetgtu2(a, b) * 0xFFFF;
    public static uint vcmples2(this GThread thread, uint a, uint b) => thread.vsetles2(a, b) * 0xFFFF;
    public static uint vcmpleu2(this GThread thread, uint a, uint b) => thread.vsetleu2(a, b) * 0xFFFF;
    public static uint vcmplts2(this GThread thread, uint a, uint b) => thread.vsetlts2(a, b) * 0xFFFF;
    public static uint vcmpltu2(this GThread thread, uint a, uint b) => thread.vsetltu2(a, b) * 0xFFFF;

    public static uint vabs4(this GThread thread, uint a) => Map(4, Abs, Signed, a, 0);
    public static uint vabsss4(this GThread thread, uint a) => Map(4, Abs, SignedSaturated, a, 0);
    public static uint vneg4(this GThread thread, uint a) => Map(4, Negate, Signed, a, 0);
    public static uint vnegss4(this GThread thread, uint a) => Map(4, Negate, SignedSaturated, a, 0);
    public static uint vadd4(this GThread thread, uint a, uint b) => Map(4, Add, Unsigned, a, b);
    public static uint vaddss4(this GThread thread, uint a, uint b) => Map(4, Add, SignedSaturated, a, b);
    public static uint vaddus4(this GThread thread, uint a, uint b) => Map(4, Add, UnsignedSaturated, a, b);
    public static uint vsub4(this GThread thread, uint a, uint b) => Map(4, Subtract, Unsigned, a, b);
    public static uint vsubss4(this GThread thread, uint a, uint b) => Map(4, Subtract, SignedSaturated, a, b);
    public static uint vsubus4(this GThread thread, uint a, uint b) => Map(4, Subtract, UnsignedSaturated, a, b);
    public static uint vabsdiffs4(this GThread thread, uint a, uint b) => Map(4, Distance, Signed, a, b);
    public static uint vabsdiffu4(this GThread thread, uint a, uint b) => Map(4, Distance, Unsigned, a, b);
    public static uint vsads4(this GThread thread, uint a, uint b) => Map(4, TotalDistance, Signed, a, b);
    public static uint vsadu4(this GThread thread, uint a, uint b) => Map(4, TotalDistance, Unsigned, a, b);
    public static uint vavgs4(this GThread thread, uint a, uint b) => Map(4, Average, Signed, a, b);
    public static uint vavgu4(this GThread thread, uint a, uint b) => Map(4, Average, Unsigned, a, b);
    public static uint vhaddu4(this GThread thread, uint a, uint b) => Map(4, HalfSum, Unsigned, a, b);
    public static uint vmaxs4(this GThread thread, uint a, uint b) => Map(4, Max, Signed, a, b);
    public static uint vmaxu4(this GThread thread, uint a, uint b) => Map(4, Max, Unsigned, a, b);
    public static uint vmins4(this GThread thread, uint a, uint b) => Map(4, Min, Signed, a, b);
    public static uint vminu4(this GThread thread, uint a, uint b) => Map(4, Min, Unsigned, a, b);
    public static uint vseteq4(this GThread thread, uint a, uint b) => Map(4, Equal, Unsigned, a, b);
    public static uint vsetne4(this GThread thread, uint a, uint b) => Map(4, NotEqual, Unsigned, a, b);
    public static uint vsetges4(this GThread thread, uint a, uint b) => Map(4, AtLeast, Signed, a, b);
    public static uint vsetgeu4(this GThread thread, uint a, uint b) => Map(4, AtLeast, Unsigned, a, b);
    public static uint vsetgts4(this GThread thread, uint a, uint b) => Map(4, Above, Signed, a, b);
    public static uint vsetgtu4(this GThread thread, uint a, uint b) => Map(4, Above, Unsigned, a, b);
    public static uint vsetles4(this GThread thread, uint a, uint b) => Map(4, AtMost, Signed, a, b);
    public static uint vsetleu4(this GThread thread, uint a, uint b) => Map(4, AtMost, Unsigned, a, b);
    public static uint vsetlts4(this GThread thread, uint a, uint b) => Map(4, Below, Signed, a, b);
    public static uint vsetltu4(this GThread thread, uint a, uint b) => Map(4, Below, Unsigned, a, b);
    public static uint vcmpeq4(this GThread thread, uint a, uint b) => thread.vseteq4(a, b) * 0xFF;
    public static uint vcmpne4(this GThread thread, uint a, uint b) => thread.vsetne4(a, b) * 0xFF;
    public static uint vcmpges4(this GThread thread, uint a, uint b) => thread.vsetges4(a, b) * 0xFF;
    public static uint vcmpgeu4(this GThread thread, uint a, uint b) => thread.vsetgeu4(a, b) * 0xFF;
    public static uint vcmpgts4(this GThread thread, uint a, uint b) => thread.vsetgts4(a, b) * 0xFF;
    public static uint vcmpgtu4(this GThread thread, uint a, uint b) => thread.vsetgtu4(a, b) * 0xFF;
    public static uint vcmples4(this GThread thread, uint a, uint b) => thread.vsetles4(a, b) * 0xFF;
    public static uint vcmpleu4(this GThread thread, uint a, uint b) => thread.vsetleu4(a, b) * 0xFF;
    public static uint vcmplts4(this GThread thread, uint a, uint b) => thread.vsetlts4(a, b) * 0xFF;
    public static uint vcmpltu4(this GThread thread, uint a, uint b) => thread.vsetltu4(a, b) * 0xFF;
}
