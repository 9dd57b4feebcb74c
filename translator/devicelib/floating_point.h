// The IEEE 754 formats and the few primitive operations that the whole library is built from.
#pragma once

// The main path of every function is one flat piece of code. Rare cases stay out of line, to keep kernels small.
#define CILICA_INLINE [[gnu::always_inline]] inline
#define CILICA_SLOW_PATH [[gnu::noinline]]

// Exports the function template `name` as cilica_<name>_f32 and cilica_<name>_f64.
#define CILICA_EXPORT_UNARY(name)                                          \
  extern "C" float cilica_##name##_f32(float x) { return name<float>(x); } \
  extern "C" double cilica_##name##_f64(double x) { return name<double>(x); }
#define CILICA_EXPORT_BINARY(name)                                                     \
  extern "C" float cilica_##name##_f32(float x, float y) { return name<float>(x, y); } \
  extern "C" double cilica_##name##_f64(double x, double y) { return name<double>(x, y); }

namespace cilica::devicelib {

// The library is built with no headers at all.
using Uint32 = __UINT32_TYPE__;
using Uint64 = __UINT64_TYPE__;

template <typename T>
struct Format;

template <>
struct Format<float> {
  using Bits = Uint32;
  static constexpr int kFractionBits = 23;
  static constexpr int kMaxExponent = 127;
};

template <>
struct Format<double> {
  using Bits = Uint64;
  static constexpr int kFractionBits = 52;
  static constexpr int kMaxExponent = 1023;
};

template <typename T>
using Bits = typename Format<T>::Bits;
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

// 2^exponent, which must be a normal number.
template <typename T>
CILICA_INLINE constexpr T power_of_two(int exponent) {
  return from_bits<T>(static_cast<Bits<T>>(exponent + kMaxExponent<T>) << kFractionBits<T>);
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

}  // namespace cilica::devicelib
