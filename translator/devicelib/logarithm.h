// The first step of every logarithm, pow's included.
#pragma once

#include "floating_point.h"
#include "scaling.h"

namespace cilica::devicelib {

// Significands run from sqrt(1/2) to sqrt(2), so that nothing cancels for an argument near 1.
template <typename T>
constexpr T kLowestSignificand = static_cast<T>(0.70710678118654752);

// significand * 2^exponent. For zero, infinity, NaN and negative numbers the exponent is the logarithm's special
// value and the significand is still in range, so plain arithmetic carries that value through to the result.
template <typename T>
struct LogArgument {
  T significand;
  T exponent;
};

template <typename T>
CILICA_INLINE LogArgument<T> split_for_log(T x) {
  constexpr Bits<T> kFirstNormal = to_bits(kSmallestNormal<T>);
  T offset = -T{0};
  if (to_bits(x) - kFirstNormal >= to_bits(kInfinity<T>) - kFirstNormal) [[unlikely]] {
    const T if_not_positive = x == 0 ? -kInfinity<T> : kNaN<T>;
    const T if_positive = x < 1 ? -kDenormalShift<T> : x;
    offset = x > 0 ? if_positive : if_not_positive;
    x *= power_of_two<T>(kDenormalShift<T>);
  }
  const auto [significand, exponent] = decompose(x, kLowestSignificand<T>);
  return {significand, static_cast<T>(exponent) + offset};
}

}  // namespace cilica::devicelib
