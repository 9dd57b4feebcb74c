// Takes whole quarter turns out of an angle.
#pragma once

#include "coefficients.h"
#include "floating_point.h"
#include "wide.h"

namespace cilica::devicelib {

// quadrant * pi / 2 + radians, with |radians| about pi / 4 at most. Only the quadrant's low two bits count.
template <typename T>
struct Angle {
  Uint32 quadrant;
  T radians;
};

// Below this size, three parts of pi / 2 are enough for the arguments that come closest to its multiples.
template <typename T>
constexpr T kHugeAngle = power_of_two<T>(for_format<T>(20, 32));

template <typename T>
CILICA_INLINE Angle<T> reduce_radians(T x) {
  const Rounded<T> k = round_product(x, kTwoOverPi<T>.high);
  const T exact_part = fma(k.value, -kHalfPi<T>.high, x);
  return {static_cast<Uint32>(k.integer), fma(k.value, -kHalfPiRest<T>, fma(k.value, -kHalfPi<T>.low, exact_part))};
}

// For an angle of x * pi.
template <typename T>
CILICA_INLINE Angle<T> reduce_half_turns(T x) {
  const T within_turn = fma(trunc(x / 2), T{-2}, x);
  const Rounded<T> k = round_product(within_turn, T{2});
  const T quarter_turns = fma(within_turn, T{2}, -k.value);
  return {static_cast<Uint32>(k.integer), fma(quarter_turns, kHalfPi<T>.high, quarter_turns * kHalfPi<T>.low)};
}

// A long number, most significant word first. Every loop over one is unrolled, which leaves the words in registers.
template <int kCount>
struct Words {
  Uint32 at[kCount];
};

// kCount words from word `index` on, where index < 2 * kStride. Halving the candidates with selects takes the place
// of a table in memory, which each target would have to keep in an address space of its own.
template <int kCount, int kStride, int kCandidates>
CILICA_INLINE Words<kCount> words_from(const Uint32 (&candidates)[kCandidates], Uint32 index) {
  Words<kCount + kStride - 1> kept{};
#pragma GCC unroll 32
  for (int i = 0; i < kCount + kStride - 1; ++i) {
    const Uint32 near = candidates[i];
    const Uint32 far = candidates[i + kStride];
    kept.at[i] = (index & kStride) != 0 ? far : near;
  }
  if constexpr (kStride == 1) {
    return kept;
  } else {
    return words_from<kCount, kStride / 2>(kept.at, index);
  }
}

// x / (2 pi) modulo 1, as a fixed-point fraction. Bits of 2 / pi before the window only add whole turns, and those
// after it are too small to matter, even where the leading bits of the fraction cancel.
template <int kCount, typename T>
CILICA_INLINE Words<kCount> fraction_of_turn(T x) {
  constexpr Bits<T> kHiddenBit = Bits<T>{1} << kFractionBits<T>;
  const Uint64 significand = (to_bits(x) & (kHiddenBit - 1)) | kHiddenBit;
  const auto first_bit = static_cast<Uint32>(to_bits(x) >> kFractionBits<T>) - kMaxExponent<T> - kFractionBits<T> + 30;
  const auto words = words_from<kCount + 1, for_format<T>(4, 16)>(kTwoOverPiWords, first_bit / 32);

  Words<kCount> fraction{};
  Uint64 carry = 0;
#pragma GCC unroll 32
  for (int i = kCount - 1; i >= 0; --i) {
    const Uint64 window = ((Uint64{words.at[i]} << 32 | words.at[i + 1]) << (first_bit % 32)) >> 32;
    const Uint64 low = (window * static_cast<Uint32>(significand)) + static_cast<Uint32>(carry);
    fraction.at[i] = static_cast<Uint32>(low);
    carry = (window * (significand >> 32)) + (carry >> 32) + (low >> 32);
  }
  return fraction;
}

// For a finite x of at least kHugeAngle, by Payne and Hanek's method.
template <typename T>
CILICA_INLINE Angle<T> reduce_huge_radians(T x) {
  constexpr int kCount = for_format<T>(3, 6);
  constexpr int kGoodWords = for_format<T>(2, 4);
  const Words<kCount> turns = fraction_of_turn<kCount>(x);

  // Past the middle of a quadrant, the complement is the distance back from the next one.
  const Uint32 past_middle = (turns.at[0] >> 29) & 1;
  Wide<T> quarter_turns{0, 0};
#pragma GCC unroll 32
  for (int i = 0; i < 2 * kGoodWords; ++i) {
    // Half a word converts exactly in either format.
    const Uint32 word = turns.at[i / 2] ^ -past_middle;
    const Uint32 digit = (i % 2 == 0 ? word >> 16 : word) & (i == 0 ? 0x3fff : 0xffff);
    const Wide<T> sum = ordered_sum(quarter_turns.high, static_cast<T>(digit) * power_of_two<T>(-14 - (16 * i)));
    quarter_turns = {sum.high, sum.low + quarter_turns.low};
  }
  const Wide<T> radians = multiply(quarter_turns, kHalfPi<T>);
  const T distance = radians.high + radians.low;
  return {(turns.at[0] >> 30) + past_middle, past_middle != 0 ? -distance : distance};
}

}  // namespace cilica::devicelib
