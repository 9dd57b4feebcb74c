// The IEEE 754 formats and the few primitive operations that the whole library is built from.
#pragma once

// The main path of every function is one flat piece of code. Rare cases stay out of line, to keep kernels small.
#define CILICA_INLINE [[gnu::always_inline]] inline
#define CILICA_SLOW_PATH [[gnu::noinline]]

// Exports the function template `name` as cilica_<name>_f32 and cilica_<name>_f64.
#define CILICA_EXPORT_UNARY(name)                                   \
  extern "C" float cilica_##name##_f32(float x) { return name(x); } \
  extern "C" double cilica_##name##_f64(double x) { return name(x); }
#define CILICA_EXPORT_BINARY(name)                                              \
  extern "C" float cilica_##name##_f32(float x, float y) { return name(x, y); } \
  extern "C" double cilica_##name##_f64(double x, double y) { return name(x, y); }

namespace cilica::devicelib {

// The library is built with no headers at all.
using Uint32 = __UINT32_TYPE__;
using Uint64 = __UINT64_TYPE__;

template <typename T>
struct Format;

template <>
struct Format<float> {
  using Bits = Uint32;
  using SignedBits = __INT32_TYPE__;
  static constexpr int kFractionBits = 23;
  static constexpr int kMaxExponent = 127;
};

template <>
struct Format<double> {
  using Bits = Uint64;
  using SignedBits = __INT64_TYPE__;
  static constexpr int kFractionBits = 52;
  static constexpr int kMaxExponent = 1023;
};

template <typename T>
using Bits = typename Format<T>::Bits;
template <typename T>
using SignedBits = typename Format<T>::SignedBits;
template <typename T>
constexpr bool kIsSingle = sizeof(T) == sizeof(float);
template <typename T>
constexpr int kFractionBits = Format<T>::kFractionBits;
template <typename T>
constexpr int kMaxExponent = Format<T>::kMaxExponent;  // Also the exponent's bias.
template <typename T>
constexpr int kMinExponent = 1 - kMaxExponent<T>;
template <typename T>
constexpr int kSignPosition = (8 * sizeof(T)) - 1;
template <typename T>
constexpr T kInfinity = static_cast<T>(__builtin_inff());
template <typename T>
constexpr T kNaN = static_cast<T>(__builtin_nanf(""));

template <typename T>
CILICA_INLINE constexpr Bits<T> to_bits(T x) {
  return __builtin_bit_cast(Bits<T>, x);
}

template <typename T>
CILICA_INLINE constexpr T from_bits(Bits<T> bits) {
  return __builtin_bit_cast(T, bits);
}

// 2^exponent if that is a normal number, and otherwise some number.
template <typename T>
CILICA_INLINE constexpr T power_of_two(int exponent) {
  return from_bits<T>((static_cast<Bits<T>>(exponent) + kMaxExponent<T>) << kFractionBits<T>);
}

template <typename T>
constexpr T kSmallestNormal = power_of_two<T>(kMinExponent<T>);

CILICA_INLINE float fma(float a, float b, float c) { return __builtin_fmaf(a, b, c); }
CILICA_INLINE double fma(double a, double b, double c) { return __builtin_fma(a, b, c); }
CILICA_INLINE float abs(float x) { return __builtin_fabsf(x); }
CILICA_INLINE double abs(double x) { return __builtin_fabs(x); }
CILICA_INLINE float sqrt(float x) { return __builtin_sqrtf(x); }
CILICA_INLINE double sqrt(double x) { return __builtin_sqrt(x); }
CILICA_INLINE float trunc(float x) { return __builtin_truncf(x); }
CILICA_INLINE double trunc(double x) { return __builtin_trunc(x); }
CILICA_INLINE float copysign(float magnitude, float sign) { return __builtin_copysignf(magnitude, sign); }
CILICA_INLINE double copysign(double magnitude, double sign) { return __builtin_copysign(magnitude, sign); }

template <typename T>
CILICA_INLINE bool is_nan(T x) {
  return __builtin_isunordered(x, x);
}

// A NaN in x passes through.
template <typename T>
CILICA_INLINE T at_most(T x, T limit) {
  return x > limit ? limit : x;
}

template <typename T>
CILICA_INLINE T at_least(T x, T limit) {
  return x < limit ? limit : x;
}

template <typename T>
CILICA_INLINE T clamp(T x, T low, T high) {
  return at_most(at_least(x, low), high);
}

// x, negated if the top bit of `sign` is set.
template <typename T>
CILICA_INLINE T flip_sign(T x, Bits<T> sign) {
  return from_bits<T>(to_bits(x) ^ (sign & to_bits(-T{0})));
}

template <typename T>
CILICA_INLINE bool has_sign_bit(T x) {
  return (to_bits(x) >> kSignPosition<T>) != 0;
}

// A NaN passes through.
template <typename T>
CILICA_INLINE T limit_size(T x, T limit) {
  return abs(x) > limit ? copysign(limit, x) : x;
}

// Two comparisons would be merged into llvm.is.fpclass, which not every target has.
template <typename T>
CILICA_INLINE bool is_zero_or_infinite(T x) {
  return x + x == x;
}

// Infinities count as even whole numbers.
template <typename T>
CILICA_INLINE bool is_whole(T x) {
  return trunc(x) == x;
}

template <typename T>
CILICA_INLINE bool is_odd(T x) {
  return is_whole(x) && !is_whole(x / 2);
}

template <typename T>
struct Rounded {
  T value;
  int integer;  // Only its low bits mean anything if the value is too large for it, and none for a NaN.
};

// The whole number nearest to x * factor, which must be below 2^(kFractionBits - 1) in size. Adding a large constant
// does the rounding and leaves the integer in the low bits. That is faster than a conversion, above all on a GPU.
template <typename T>
CILICA_INLINE Rounded<T> round_product(T x, T factor) {
  constexpr T kShifter = 3 * power_of_two<T>(kFractionBits<T> - 1);
  const T shifted = fma(x, factor, kShifter);
  return {shifted - kShifter, static_cast<int>(to_bits(shifted) - to_bits(kShifter))};
}

// Horner's rule. The coefficients come lowest first.
template <typename T, typename... Higher>
CILICA_INLINE T polynomial(T x, T lowest, Higher... higher) {
  if constexpr (sizeof...(higher) == 0) {
    return lowest;
  } else {
    return fma(polynomial(x, higher...), x, lowest);
  }
}

template <typename T, typename ForFloat, typename ForDouble>
consteval auto for_format(ForFloat for_float, ForDouble for_double) {
  if constexpr (kIsSingle<T>) {
    return for_float;
  } else {
    return for_double;
  }
}

}  // namespace cilica::devicelib
