// Written by derive_coefficients.py. Change that script, not this file.
#pragma once

#include "floating_point.h"
#include "wide.h"

namespace cilica::devicelib {

template <typename T>
constexpr Wide<T> kLn2 =
    for_format<T>(Wide{0x1.62e43p-1F, -0x1.05c61p-29F}, Wide{0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56});
template <typename T>
constexpr Wide<T> kLog2OfE =
    for_format<T>(Wide{0x1.715476p+0F, 0x1.4ae0cp-26F}, Wide{0x1.71547652b82fep+0, 0x1.777d0ffda0d24p-56});
template <typename T>
constexpr Wide<T> kLog2Of10 =
    for_format<T>(Wide{0x1.a934fp+1F, 0x1.2f346ep-24F}, Wide{0x1.a934f0979a371p+1, 0x1.7f2495fb7fa6dp-53});
template <typename T>
constexpr Wide<T> kLog10Of2 =
    for_format<T>(Wide{0x1.344136p-2F, -0x1.ec10cp-27F}, Wide{0x1.34413509f79ffp-2, -0x1.9dc1da994fd21p-59});
template <typename T>
constexpr Wide<T> kLog10OfE =
    for_format<T>(Wide{0x1.bcb7b2p-2F, -0x1.5b235ep-27F}, Wide{0x1.bcb7b1526e50ep-2, 0x1.95355baaafad3p-57});
template <typename T>
constexpr Wide<T> kLog2Linear =
    for_format<T>(Wide{0x1.715476p+1F, 0x1.4ae0cp-25F}, Wide{0x1.71547652b82fep+1, 0x1.777d0ffda0d24p-55});
template <typename T>
constexpr Wide<T> kLog2Cubic =
    for_format<T>(Wide{0x1.ec709ep-1F, -0x1.e2fe02p-28F}, Wide{0x1.ec709dc3a03fdp-1, 0x1.d27f05548af0cp-55});
template <typename T>
constexpr Wide<T> kHalfPi =
    for_format<T>(Wide{0x1.921fb6p+0F, -0x1.777a5cp-25F}, Wide{0x1.921fb54442d18p+0, 0x1.1a62633145c07p-54});
template <typename T>
constexpr Wide<T> kTwoOverPi =
    for_format<T>(Wide{0x1.45f306p-1F, 0x1.b9391p-26F}, Wide{0x1.45f306dc9c883p-1, -0x1.6b01ec5417056p-55});
// What is left of pi / 2 after both parts of kHalfPi.
template <typename T>
constexpr T kHalfPiRest = for_format<T>(-0x1.ee59dap-50F, -0x1.f1976b7ed8fbcp-110);

// 2 / pi in base 2^32, beginning with its integer part.
constexpr Uint32 kTwoOverPiWords[] = {
    0x00000000, 0xa2f9836e, 0x4e441529, 0xfc2757d1, 0xf534ddc0, 0xdb629599, 0x3c439041, 0xfe5163ab,
    0xdebbc561, 0xb7246e3a, 0x424dd2e0, 0x06492eea, 0x09d1921c, 0xfe1deb1c, 0xb129a73e, 0xe88235f5,
    0x2ebb4484, 0xe99c7026, 0xb45f7e41, 0x3991d639, 0x835339f4, 0x9c845f8b, 0xbdf9283b, 0x1ff897ff,
    0xde05980f, 0xef2f118b, 0x5a0a6d1f, 0x6d367ecf, 0x27cb09b7, 0x4f463f66, 0x9e5fea2d, 0x7527bac7,
    0xebe5f17b, 0x3d0739f7, 0x8a5292ea, 0x6bfb5fb1, 0x1f8d5d08, 0x56033046};

// e^x = 1 + x + x^2 P(x)
CILICA_INLINE float exp_tail(float x) {
  // Relative error 2^-26.1 on [-0.3467, 0.3467].
  return polynomial(x, 0x1.fffffep-2F, 0x1.5554bp-3F, 0x1.555718p-5F, 0x1.12279ep-7F, 0x1.6b712p-10F);
}
CILICA_INLINE double exp_tail(double x) {
  // Relative error 2^-55.5 on [-0.3467, 0.3467].
  return polynomial(x, 0x1.0000000000005p-1, 0x1.555555555553fp-3, 0x1.5555555552109p-5, 0x1.11111111177e9p-7,
                    0x1.6c16c17f30f9ap-10, 0x1.a01a017d832f1p-13, 0x1.a019a698beac2p-16, 0x1.71de7483a556p-19,
                    0x1.28a29a84cbb44p-22, 0x1.ae8b697cf01b7p-26);
}

// 2^x = 1 + x log(2) + x^2 P(x)
CILICA_INLINE float exp2_tail(float x) {
  // Relative error 2^-28.3 on [-0.5, 0.5].
  return polynomial(x, 0x1.ebfbdcp-3F, 0x1.c6af88p-5F, 0x1.3b2ddcp-7F, 0x1.5f041ap-10F, 0x1.416f8ap-13F);
}
CILICA_INLINE double exp2_tail(double x) {
  // Relative error 2^-57.9 on [-0.5, 0.5].
  return polynomial(x, 0x1.ebfbdff82c5a1p-3, 0x1.c6b08d704a045p-5, 0x1.3b2ab6fba07ap-7, 0x1.5d87fe78c398ep-10,
                    0x1.4309130dc357p-13, 0x1.ffcbfbc71cf48p-17, 0x1.62bfc9f99fb5dp-20, 0x1.b526542ef0306p-24,
                    0x1.e617aeb4994ffp-28, 0x1.e7c4f3a6a5bcap-32);
}

// sinh(r) = r + r^3 P(r^2)
CILICA_INLINE float sinh_tail(float x) {
  // Relative error 2^-26.2 on [0, 0.1202].
  return polynomial(x, 0x1.5554bp-3F, 0x1.1227ap-7F);
}
CILICA_INLINE double sinh_tail(double x) {
  // Relative error 2^-61.7 on [0, 0.1202].
  return polynomial(x, 0x1.5555555555559p-3, 0x1.111111110f651p-7, 0x1.a01a01b005d08p-13, 0x1.71ddf80863f07p-19,
                    0x1.af5f39db66391p-26);
}

// cosh(r) = 1 + r^2 P(r^2)
CILICA_INLINE float cosh_tail(float x) {
  // Relative error 2^-33.2 on [0, 0.1202].
  return polynomial(x, 0x1p-1F, 0x1.5554e4p-5F, 0x1.6d5152p-10F);
}
CILICA_INLINE double cosh_tail(double x) {
  // Relative error 2^-58.0 on [0, 0.1202].
  return polynomial(x, 0x1.000000000000bp-1, 0x1.555555555025ep-5, 0x1.6c16c18540c5fp-10, 0x1.a01997855b6e1p-16,
                    0x1.28af83096f5b5p-22);
}

// log(1 + x) = x + x^2 P(x)
CILICA_INLINE float log_tail(float x) {
  // Relative error 2^-25.0 on [-0.2929, 0.4143].
  return polynomial(x, -0x1.fffffap-2F, 0x1.5556f4p-2F, -0x1.0004aep-2F, 0x1.98d2a4p-3F, -0x1.535a94p-3F,
                    0x1.318462p-3F, -0x1.251288p-3F, 0x1.65e5dp-4F);
}
CILICA_INLINE double log_tail(double x) {
  // Relative error 2^-56.7 on [-0.2929, 0.4143].
  return polynomial(x, -0x1.0000000000003p-1, 0x1.5555555555518p-2, -0x1.fffffffffdedap-3, 0x1.99999999a1ff4p-3,
                    -0x1.55555556e2fe4p-3, 0x1.24924922163eep-3, -0x1.fffffef61dfe4p-4, 0x1.c71c71ea74a64p-4,
                    -0x1.9999c92a6c1d6p-4, 0x1.745d4327f7ae4p-4, -0x1.55506ffd83f29p-4, 0x1.3b0ae8ec48405p-4,
                    -0x1.24dca1c01f1aap-4, 0x1.11d706a9a639dp-4, -0x1.fb66a8ff6b01p-5, 0x1.cfc00abef7774p-5,
                    -0x1.d1891512825e6p-5, 0x1.0b56d32095534p-4, -0x1.eacdeb672283cp-5, 0x1.ab0e55689eb87p-6);
}

// 1 / (2 + x) = P(x)
CILICA_INLINE float reciprocal_seed(float x) {
  // Relative error 2^-9.6 on [-0.2929, 0.4143].
  return polynomial(x, 0x1.0029f6p-1F, -0x1.051c7ep-2F, 0x1.de999ep-4F);
}
CILICA_INLINE double reciprocal_seed(double x) {
  // Relative error 2^-9.6 on [-0.2929, 0.4143].
  return polynomial(x, 0x1.0029f6b9b31fp-1, -0x1.051c7c0a20b27p-2, 0x1.de995c1f91127p-4);
}

// log2((1 + s) / (1 - s)) = s (kLog2Linear + s^2 kLog2Cubic + s^4 P(s^2))
CILICA_INLINE float log2_ratio_tail(float x) {
  // Relative error 2^-36.8 on [0, 0.02945].
  return polynomial(x, 0x1.27770ep-1F, 0x1.a5bbfep-2F, 0x1.59ed7ap-2F);
}
CILICA_INLINE double log2_ratio_tail(double x) {
  // Relative error 2^-66.3 on [0, 0.02945].
  return polynomial(x, 0x1.2776c50ef9d24p-1, 0x1.a61762a759874p-2, 0x1.484b142195d9ap-2, 0x1.0c9a63d7fd13cp-2,
                    0x1.c69f8ba34ba0bp-3, 0x1.87b0cbcc9ea6p-3, 0x1.85e8c77dc1962p-3);
}

// sin(r) = r + r^3 P(r^2)
CILICA_INLINE float sin_tail(float x) {
  // Relative error 2^-27.3 on [0, 0.6889].
  return polynomial(x, -0x1.55553ep-3F, 0x1.11049ap-7F, -0x1.986c2cp-13F);
}
CILICA_INLINE double sin_tail(double x) {
  // Relative error 2^-57.9 on [0, 0.617].
  return polynomial(x, -0x1.5555555555548p-3, 0x1.111111110f75cp-7, -0x1.a01a019bf1f85p-13, 0x1.71de355edd76fp-19,
                    -0x1.ae5e54524d54bp-26, 0x1.5d8e2c00f0bfdp-33);
}

// cos(r) = 1 + r^2 P(r^2)
CILICA_INLINE float cos_tail(float x) {
  // Relative error 2^-32.1 on [0, 0.6889].
  return polynomial(x, -0x1p-1F, 0x1.555546p-5F, -0x1.6c09c2p-10F, 0x1.993cap-16F);
}
CILICA_INLINE double cos_tail(double x) {
  // Relative error 2^-63.8 on [0, 0.617].
  return polynomial(x, -0x1p-1, 0x1.555555555554ap-5, -0x1.6c16c16c14e49p-10, 0x1.a01a019c68739p-16,
                    -0x1.27e4f7d8d89f2p-22, 0x1.1ee9ccaa21114p-29, -0x1.8f9f59887a906p-37);
}

// asin(r) = r + r^3 P(r^2)
CILICA_INLINE float asin_tail(float x) {
  // Relative error 2^-27.6 on [0, 0.25].
  return polynomial(x, 0x1.5555c8p-3F, 0x1.330206p-4F, 0x1.747b72p-5F, 0x1.8c415ap-6F, 0x1.5959aap-5F);
}
CILICA_INLINE double asin_tail(double x) {
  // Relative error 2^-55.9 on [0, 0.25].
  return polynomial(x, 0x1.555555555539p-3, 0x1.333333336e7ebp-4, 0x1.6db6db427c82ep-5, 0x1.f1c72c3822633p-6,
                    0x1.6e89f45661f1ap-6, 0x1.1c6be0448ba1bp-6, 0x1.c6fdddcbd0fd2p-7, 0x1.8ec2410dc1babp-7,
                    0x1.abd5be84d4a6dp-8, 0x1.3ff04ae1db8f9p-6, -0x1.09cc524e1a04dp-6, 0x1.056b185bd41a4p-5);
}

// atan(r) = r + r^3 P(r^2)
CILICA_INLINE float atan_tail(float x) {
  // Relative error 2^-25.8 on [0, 1].
  return polynomial(x, -0x1.5554dcp-2F, 0x1.9978ecp-3F, -0x1.230a96p-3F, 0x1.b4dedep-4F, -0x1.355192p-4F,
                    0x1.61f14ep-5F, -0x1.0c1c46p-6F, 0x1.7eb204p-9F);
}
CILICA_INLINE double atan_tail(double x) {
  // Relative error 2^-57.6 on [0, 1].
  return polynomial(x, -0x1.5555555555525p-2, 0x1.99999999954bfp-3, -0x1.249249237c872p-3, 0x1.c71c717f4153ap-4,
                    -0x1.745d11a5c0849p-4, 0x1.3b13663e12fd4p-4, -0x1.110e4e71a15dp-4, 0x1.e1bb8857457adp-5,
                    -0x1.ae5df475ec4c4p-5, 0x1.82d93ff3cee6fp-5, -0x1.59a0008e2ab87p-5, 0x1.2c26886341609p-5,
                    -0x1.e9e20eb93c3dap-6, 0x1.68202e624cf6ap-6, -0x1.c75b569b5aaedp-7, 0x1.d7709df7bba33p-8,
                    -0x1.79f0826b325d2p-9, 0x1.b395856a6f80bp-11, -0x1.3ee01624043dfp-13, 0x1.bb65ad5422a1bp-17);
}

}  // namespace cilica::devicelib
