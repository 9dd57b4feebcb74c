// One kernel, written by hand in both languages: values[thread] += amount * (int)scale.
#pragma once

inline constexpr const char* kPtx = R"(
.version 6.0
.target sm_50
.address_size 64
// .entry commented_out(.param .u32 x)
.visible .entry add(.param .u64 values, /* , */ .param .u32 amount, .param .f32 scale)
{
  .reg .b32 %r<4>;
  .reg .b64 %a<2>;
  .reg .f32 %f;
  ld.param.u64 %a0, [values];
  ld.param.u32 %r0, [amount];
  ld.param.f32 %f, [scale];
  cvt.rzi.s32.f32 %r1, %f;
  mov.u32 %r2, %tid.x;
  mul.wide.u32 %a1, %r2, 4;
  add.u64 %a0, %a0, %a1;
  ld.u32 %r3, [%a0];
  mad.lo.s32 %r3, %r0, %r1, %r3;
  st.u32 [%a0], %r3;
  ret;
}
)";

inline constexpr const char* kOpenClC = R"(
#define PRODUCT(a, b) \
  ((a) * (int)(b))
// kernel void commented_out(int x) {}
kernel void add(global int* values, int amount, float scale) { values[get_global_id(0)] += PRODUCT(amount, scale); }
)";
