// Exponentials and the hyperbolic functions. Each writes e^x as 2^k e^r with a small r.
#include "coefficients.h"
#include "floating_point.h"
#include "scaling.h"

namespace cilica::devicelib {
namespace {

// x = k log(2) + r, with |r| <= log(2) / 2.
template <typename T>
struct Reduced {
  int k;
  T r;
};

template <typename T>
CILICA_INLINE Reduced<T> reduce(T x) {
  const Rounded<T> k = round_product(x, kLog2OfE<T>.high);
  return {k.integer, fma(k.value, -kLn2<T>.low, fma(k.value, -kLn2<T>.high, x))};
}

// Past this size every result has overflowed or underflowed.
template <typename T>
constexpr T kArgumentLimit = kScaleLimit<T> * kLn2<T>.high;

// Beside 2^kDominantExponent a one is lost in rounding. What k has beyond it is applied last, so that only the last
// step can overflow.
constexpr int kDominantExponent = 64;
template <typename T>
constexpr T kDominantArgument = kDominantExponent * kLn2<T>.high;
template <typename T>
constexpr T kOverflowArgument = (kMaxExponent<T> + 3) * kLn2<T>.high;

template <typename T>
CILICA_INLINE T exp(T x) {
  const auto [k, r] = reduce(limit_size(x, kArgumentLimit<T>));
  return scale_near_one(polynomial(r, T{1}, T{1}, exp_tail(r)), k);
}

template <typename T>
CILICA_INLINE T exp2(T x) {
  const T limited = limit_size<T>(x, kScaleLimit<T>);
  const Rounded<T> k = round_product(limited, T{1});
  const T r = limited - k.value;
  return scale_near_one(polynomial(r, T{1}, kLn2<T>.high, exp2_tail(r)), k.integer);
}

// 2^k e^r - 1
template <typename T>
CILICA_INLINE T expm1_of_parts(int k, T r) {
  const T scale = power_of_two<T>(k);
  return fma(scale, fma(r * r, exp_tail(r), r), scale - 1);
}

template <typename T>
CILICA_INLINE T expm1(T x) {
  const auto [k, r] = reduce(clamp(x, -kDominantArgument<T>, kOverflowArgument<T>));
  const int first = at_most(k, kDominantExponent);
  return expm1_of_parts(first, r) * power_of_two<T>(k - first);
}

// (e^a + sign e^-a) / 2, by the addition theorems for a = k log(2) + r. They need no division.
template <typename T>
CILICA_INLINE T half_sum_of_exponentials(T a, T sign) {
  const auto [k, r] = reduce(at_most(a, kOverflowArgument<T>));
  const T square = r * r;
  const T sinh_r = fma(r * square, sinh_tail(square), r);
  const T cosh_r_minus_one = square * cosh_tail(square);
  const int first = at_most(k, kDominantExponent);
  const T rising = power_of_two<T>(first) / 2;
  const T falling = power_of_two<T>(~first) * sign;  // ~first is -first - 1.
  const T value = rising + falling;
  const T slope = rising - falling;
  return (value + fma(slope, sinh_r, value * cosh_r_minus_one)) * power_of_two<T>(k - first);
}

template <typename T>
CILICA_INLINE T sinh(T x) {
  return copysign(half_sum_of_exponentials(abs(x), T{-1}), x);
}

template <typename T>
CILICA_INLINE T cosh(T x) {
  return half_sum_of_exponentials(abs(x), T{1});
}

template <typename T>
CILICA_INLINE T tanh(T x) {
  const auto [k, r] = reduce(at_most(2 * abs(x), kDominantArgument<T>));
  const T growth = expm1_of_parts(k, r);
  return copysign(growth / (growth + 2), x);
}

}  // namespace

CILICA_EXPORT_UNARY(exp)
CILICA_EXPORT_UNARY(exp2)
CILICA_EXPORT_UNARY(expm1)
CILICA_EXPORT_UNARY(sinh)
CILICA_EXPORT_UNARY(cosh)
CILICA_EXPORT_UNARY(tanh)

}  // namespace cilica::devicelib
