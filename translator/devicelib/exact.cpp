// The functions that have no error at all: remainders and exponents.
#include "floating_point.h"
#include "scaling.h"

namespace cilica::devicelib {
namespace {

// One division and one fma give the remainder of any quotient below 2^kQuotientBits.
template <typename T>
constexpr int kQuotientBits = kFractionBits<T>;

// The rounded quotient is at most one too large, and the fma is exact, as a remainder always fits the format.
template <typename T>
CILICA_INLINE T remainder_from_quotient(T dividend, T divisor, T quotient) {
  const T rest = fma(-trunc(quotient), divisor, dividend);
  return rest < 0 ? rest + divisor : rest;
}

// Long division, with digits of nearly kQuotientBits bits.
template <typename T>
CILICA_SLOW_PATH T fmod_of_any_magnitudes(T dividend, T divisor) {
  if (!(dividend < kInfinity<T> && divisor > 0)) return kNaN<T>;
  if (dividend < divisor) return dividend;
  int shift = exponent_of(dividend) - exponent_of(divisor);
  do {
    shift = at_least(shift - (kQuotientBits<T> - 1), 0);
    const T shifted = scalbn(divisor, shift);
    dividend = remainder_from_quotient(dividend, shifted, dividend / shifted);
  } while (shift > 0);
  return dividend;
}

template <typename T>
CILICA_INLINE T fmod(T x, T y) {
  const T dividend = abs(x);
  const T divisor = abs(y);
  const T quotient = dividend / divisor;
  T rest = remainder_from_quotient(dividend, divisor, quotient);
  if (!(quotient < power_of_two<T>(kQuotientBits<T>)) || is_nan(rest)) [[unlikely]] {
    rest = fmod_of_any_magnitudes(dividend, divisor);
  }
  return copysign(rest, x);
}

template <typename T>
CILICA_INLINE T remainder(T x, T y) {
  const T dividend = abs(x);
  const T divisor = abs(y);
  const T below = fmod(dividend, divisor);
  const T above = divisor - below;
  // In a tie the quotient is a whole number and a half, which the format holds exactly.
  const bool round_up = above < below || (above == below && is_odd(trunc(dividend / divisor)));
  return flip_sign(round_up ? -above : below, to_bits(x));
}

template <typename T>
CILICA_INLINE int ilogb(T x) {
  const T magnitude = abs(x);
  const int exponent = magnitude < kInfinity<T> ? exponent_of(magnitude) : __INT_MAX__;
  return x == 0 ? -__INT_MAX__ - 1 : exponent;
}

}  // namespace

CILICA_EXPORT_BINARY(fmod)
CILICA_EXPORT_BINARY(remainder)

extern "C" float cilica_scalbn_f32(float x, int n) { return scalbn(x, n); }
extern "C" double cilica_scalbn_f64(double x, int n) { return scalbn(x, n); }
extern "C" int cilica_ilogb_f32(float x) { return ilogb(x); }
extern "C" int cilica_ilogb_f64(double x) { return ilogb(x); }

}  // namespace cilica::devicelib
