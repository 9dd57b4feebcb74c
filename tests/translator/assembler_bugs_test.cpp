#include "targets/ptx/assembler_bugs.h"

#include <gtest/gtest.h>

namespace {

using cilica::translator::targets::avoid_assembler_bugs;

TEST(AssemblerBugs, ANarrowStoreGoesThroughACopy) {
  EXPECT_EQ(avoid_assembler_bugs("\tst.global.b32 \t[%rd1+16], %rd2;\n"),
            "\t{ .reg .b64 %bits0; mov.b64 %bits0, %rd2; st.global.b32 [%rd1+16], %bits0; }\n");
  EXPECT_EQ(avoid_assembler_bugs("\tst.local.v2.b16 \t[%rd1], {%rs1, %r2};\n"),
            "\t{ .reg .b32 %bits1; mov.b32 %bits1, %r2; st.local.v2.b16 [%rd1], {%rs1, %bits1}; }\n");
}

TEST(AssemblerBugs, ShortsAreNegatedIn32Bits) {
  EXPECT_EQ(avoid_assembler_bugs("\tneg.s16 \t%rs2, %rs1;\n"),
            "\t{ .reg .b32 %wide1; cvt.s32.s16 %wide1, %rs1; neg.s32 %wide1, %wide1; cvt.u16.u32 %rs2, %wide1; }\n");
}

TEST(AssemblerBugs, OtherLinesStay) {
  constexpr const char* kPtx = "\tst.global.b32 \t[%rd1], %r2;\n\tst.global.b8 \t[%rd1], 7;\n\tneg.s32 \t%r2, %r1;\n";
  EXPECT_EQ(avoid_assembler_bugs(kPtx), kPtx);
}

}  // namespace
