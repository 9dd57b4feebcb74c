// Logarithms and the inverse hyperbolic functions. Each writes its argument as 2^e (1 + f) with a small f.
#include "logarithm.h"

#include "coefficients.h"
#include "floating_point.h"
#include "scaling.h"

namespace cilica::devicelib {
namespace {

// log(1 + f). One long polynomial costs no more than a short one after a division, and it suits SIMD lanes better.
template <typename T>
CILICA_INLINE T small_log1p(T f) {
  return fma(f * f, log_tail(f), f);
}

template <typename T>
CILICA_INLINE T log(T x) {
  const auto [significand, exponent] = split_for_log(x);
  return fma(exponent, kLn2<T>.high, small_log1p(significand - 1));
}

template <typename T>
CILICA_INLINE T log2(T x) {
  const auto [significand, exponent] = split_for_log(x);
  return fma(small_log1p(significand - 1), kLog2OfE<T>.high, exponent);
}

// Powers of ten need two parts of log10(2) to give whole numbers. Both are positive, or an infinite exponent would
// cancel itself.
template <typename T>
CILICA_INLINE T log10(T x) {
  constexpr T kHigh = from_bits<T>(to_bits(kLog10Of2<T>.high) - 1);
  constexpr T kLow = (kLog10Of2<T>.high - kHigh) + kLog10Of2<T>.low;
  const auto [significand, exponent] = split_for_log(x);
  return fma(exponent, kHigh, fma(small_log1p(significand - 1), kLog10OfE<T>.high, exponent * kLow));
}

// From here on, adding one to a number no longer changes its logarithm.
template <typename T>
constexpr T kLarge = power_of_two<T>(kFractionBits<T> + 1);

// The argument 1 + x as 2^exponent (1 + f).
template <typename T>
struct SplitSum {
  T f;
  T exponent;
};

template <typename T>
CILICA_INLINE SplitSum<T> split_one_plus(T x) {
  const T sum = 1 + x;
  const auto [significand, exponent] = split_for_log(sum);
  // The sum has lost the low bits of x, so f comes from x itself.
  const T scale = power_of_two<T>(-decompose(sum, kLowestSignificand<T>).exponent);
  return {x < kLarge<T> ? fma(x, scale, scale - 1) : significand - 1, exponent};
}

template <typename T>
CILICA_INLINE T log1p(T x) {
  const auto [f, exponent] = split_one_plus(x);
  return fma(exponent, kLn2<T>.high, small_log1p(f));
}

// For a large argument asinh and acosh are both log(2 a), and the square in their formulas would overflow.
template <typename T>
CILICA_INLINE T log1p_or_log_of_twice(T formula, T a) {
  const bool large = a > kLarge<T>;
  const auto [f, exponent] = split_one_plus(large ? a : formula);
  return fma(large ? exponent + 1 : exponent, kLn2<T>.high, small_log1p(f));
}

template <typename T>
CILICA_INLINE T asinh(T x) {
  const T a = abs(x);
  return copysign(log1p_or_log_of_twice(fma(a, a / (1 + sqrt(fma(a, a, T{1}))), a), a), x);
}

template <typename T>
CILICA_INLINE T acosh(T x) {
  const T excess = x < 1 ? kNaN<T> : x - 1;
  return log1p_or_log_of_twice(excess + sqrt(fma(excess, excess, 2 * excess)), x);
}

template <typename T>
CILICA_INLINE T atanh(T x) {
  const T a = abs(x);
  return copysign(log1p(2 * a / (1 - a)) / 2, x);
}

}  // namespace

CILICA_EXPORT_UNARY(log)
CILICA_EXPORT_UNARY(log2)
CILICA_EXPORT_UNARY(log10)
CILICA_EXPORT_UNARY(log1p)
CILICA_EXPORT_UNARY(asinh)
CILICA_EXPORT_UNARY(acosh)
CILICA_EXPORT_UNARY(atanh)

}  // namespace cilica::devicelib
