// Reading and changing a number's binary exponent.
#pragma once

#include "floating_point.h"

namespace cilica::devicelib {

// Multiplying by 2^kDenormalShift makes every denormal number normal.
template <typename T>
constexpr int kDenormalShift = kFractionBits<T> + 1;

// significand * 2^exponent
template <typename T>
struct Decomposed {
  T significand;
  int exponent;
};

// Decomposes a positive normal number so that lowest <= significand < 2 * lowest.
template <typename T>
CILICA_INLINE Decomposed<T> decompose(T x, T lowest) {
  const auto exponent = static_cast<SignedBits<T>>(to_bits(x) - to_bits(lowest)) >> kFractionBits<T>;
  return {from_bits<T>(to_bits(x) - (static_cast<Bits<T>>(exponent) << kFractionBits<T>)), static_cast<int>(exponent)};
}

// floor(log2(magnitude)) for a positive, finite magnitude.
template <typename T>
CILICA_INLINE int exponent_of(T magnitude) {
  const int shift = magnitude < kSmallestNormal<T> ? kDenormalShift<T> : 0;
  return decompose(magnitude * power_of_two<T>(shift), T{1}).exponent - shift;
}

// How far scale_near_one can go in either direction: well past overflow and underflow.
template <typename T>
constexpr int kScaleLimit = 3 * kMaxExponent<T> / 2;

// x * 2^n, rounded once, for an x near 1. Two factors reach infinity and the denormals with no branch.
template <typename T>
CILICA_INLINE T scale_near_one(T x, int n) {
  // Shifting one place short halves the biased exponent. The mask drops its last bit, which the second factor keeps.
  const Bits<T> biased = static_cast<Bits<T>>(n) + (2 * kMaxExponent<T>);
  const Bits<T> first = (biased << (kFractionBits<T> - 1)) & to_bits(kInfinity<T>);
  return x * from_bits<T>(first) * from_bits<T>((biased << kFractionBits<T>)-first);
}

// x * 2^n, rounded once, for any x and n.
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
