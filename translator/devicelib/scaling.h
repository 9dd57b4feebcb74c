// Reading and changing a number's binary exponent.
#pragma once

#include "floating_point.h"

namespace cilica::devicelib {

// Multiplying by 2^kDenormalShift makes every denormal number normal.
template <typename T>
constexpr int kDenormalShift = kFractionBits<T> + 1;

// floor(log2(magnitude)) for a positive, finite magnitude.
template <typename T>
CILICA_INLINE int exponent_of(T magnitude) {
  const bool denormal = magnitude < kSmallestNormal<T>;
  const T normal = denormal ? magnitude * power_of_two<T>(kDenormalShift<T>) : magnitude;
  return static_cast<int>(to_bits(normal) >> kFractionBits<T>) - kMaxExponent<T> - (denormal ? kDenormalShift<T> : 0);
}

// x * 2^n, rounded once.
template <typename T>
CILICA_INLINE T scalbn(T x, int n) {
  // A step down stops a full precision short of the denormals. So if it does round, the rest of n is so far below
  // zero that the result is zero either way.
  constexpr int kStepDown = kMinExponent<T> + kDenormalShift<T>;
  for (int i = 0; i < 2; ++i) {
    const int step_if_low = n < kMinExponent<T> ? kStepDown : 0;
    const int step = n > kMaxExponent<T> ? kMaxExponent<T> : step_if_low;
    x *= power_of_two<T>(step);
    n -= step;
  }
  return x * power_of_two<T>(clamp(n, kMinExponent<T>, kMaxExponent<T>));
}

}  // namespace cilica::devicelib
