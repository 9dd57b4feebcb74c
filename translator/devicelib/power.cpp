// Powers and roots.
//
// pow and cbrt carry extra precision up to one last rounding, and are less than half an ulp wrong before it. So when
// the format can hold the true result, that is what they return, with no special case for it.
#include "coefficients.h"
#include "floating_point.h"
#include "logarithm.h"
#include "scaling.h"
#include "wide.h"

namespace cilica::devicelib {
namespace {

// f / (2 + f), with no division. Each step triples the good bits of the reciprocal.
template <typename T>
CILICA_INLINE Wide<T> ratio_to_two_plus(T f) {
  const T denominator = 2 + f;
  T reciprocal = reciprocal_seed(f);
  for (int step = 0; step < for_format<T>(1, 2); ++step) {
    const T error = fma(-denominator, reciprocal, T{1});
    reciprocal = fma(reciprocal, fma(error, error, error), reciprocal);
  }
  const T high = f * reciprocal;
  return {high, fma(-high, f, fma(T{-2}, high, f)) * reciprocal};
}

// The significand is (1 + s) / (1 - s), whose logarithm is an odd series in s that converges fast.
template <typename T>
CILICA_INLINE Wide<T> wide_log2(T x) {
  const auto [significand, exponent] = split_for_log(x);
  const Wide<T> s = ratio_to_two_plus(significand - 1);
  const Wide<T> square = multiply(Wide{s.high, 2 * s.low}, s.high);
  const Wide<T> cubic = add_small_product(square.high, log2_ratio_tail(square.high), kLog2Cubic<T>);
  const Wide<T> series = multiply(add_small_product(square, cubic, kLog2Linear<T>), s);
  const Wide<T> sum = ordered_sum(exponent, series.high);
  return {sum.high, sum.low + series.low};
}

template <typename T>
CILICA_INLINE T exp2_of_wide(Wide<T> x) {
  const T high = limit_size<T>(x.high, kScaleLimit<T>);
  const T low = abs(x.high) > kScaleLimit<T> ? 0 : x.low;
  const Rounded<T> k = round_product(high, T{1});
  const T r = high - k.value;
  const Wide<T> linear = add_small_product(r, kLn2<T>.high, T{1});
  const T tail = polynomial(r, linear.low, kLn2<T>.low, exp2_tail(r));
  const T tail_with_low = fma(linear.high + tail, low * kLn2<T>.high, tail);
  return scale_near_one(linear.high + tail_with_low, k.integer);
}

// x^y for an x with its sign bit set, given |x|^y.
template <typename T>
CILICA_INLINE T power_of_negative(T x, T y, T magnitude) {
  if (!is_whole(y)) return is_zero_or_infinite(x) ? magnitude : kNaN<T>;
  const T size = x == -1 ? 1 : magnitude;  // Even for an infinite y.
  return is_odd(y) ? -size : size;
}

template <typename T>
CILICA_INLINE T pow(T x, T y) {
  T result = exp2_of_wide(multiply(wide_log2(abs(x)), y));
  if (has_sign_bit(x)) result = power_of_negative(x, y, result);
  result = y == 2 ? x * x : result;
  return x == 1 || y == 0 ? 1 : result;
}

template <typename T>
CILICA_INLINE T exp10(T x) {
  return exp2_of_wide(multiply(kLog2Of10<T>, x));
}

// a^(-1/3) to within 4%. A number's bits, read as an integer, are nearly its logarithm: the top 32 are divided by -3,
// and an offset of a fifteenth of a binade centres the error.
template <typename T>
CILICA_INLINE T inverse_cbrt_seed(T a) {
  constexpr int kDropped = kSignPosition<T> - 31;
  constexpr Uint32 kBinade = Uint32{1} << (kFractionBits<T> - kDropped);
  constexpr Uint32 kOrigin = (kMaxExponent<T> * kBinade / 3 * 4) - (kBinade / 15);
  return from_bits<T>(static_cast<Bits<T>>(kOrigin - (static_cast<Uint32>(to_bits(a) >> kDropped) / 3)) << kDropped);
}

template <typename T>
CILICA_INLINE T cbrt(T x) {
  // Scaling towards 1 keeps every step clear of overflow and of the denormals.
  constexpr int kShift = 32;
  const bool small = abs(x) < 1;
  const T a = abs(x) * (small ? power_of_two<T>(3 * kShift) : power_of_two<T>(-3 * kShift));

  T inverse = inverse_cbrt_seed(a);
  for (int step = 0; step < for_format<T>(1, 2); ++step) {
    // The binomial series of (1 - error)^(-1/3).
    const T error = fma(-a * inverse, inverse * inverse, T{1});
    inverse = fma(inverse * error, polynomial(error, T{1} / 3, T{2} / 9, T{14} / 81), inverse);
  }

  // One Newton step on the root itself, with an exact residual.
  const T inverse_square = inverse * inverse;
  const T root = a * inverse_square;
  const T square = root * root;
  const T residual = fma(-fma(root, root, -square), root, fma(-square, root, a));
  const T refined = fma(residual, inverse_square * (T{1} / 3), root);

  const T result = copysign(refined * (small ? power_of_two<T>(-kShift) : power_of_two<T>(kShift)), x);
  return is_zero_or_infinite(x) ? x : result;
}

template <typename T>
CILICA_INLINE T hypot(T x, T y) {
  // Either side of the middle range, a shift brings the larger square well inside the normal numbers.
  constexpr int kMiddle = for_format<T>(40, 320);
  constexpr T kUp = power_of_two<T>(for_format<T>(90, 720));
  constexpr T kDown = 1 / kUp;
  const T size = abs(x) + abs(y);
  const bool large = size > power_of_two<T>(kMiddle);
  const bool small = size < power_of_two<T>(-kMiddle);
  const T scale = large ? kDown : (small ? kUp : 1);
  const T unscale = large ? kUp : (small ? kDown : 1);
  // Ordering the two makes the result symmetric.
  const bool swapped = abs(x) < abs(y);
  const T longer = (swapped ? y : x) * scale;
  const T shorter = (swapped ? x : y) * scale;
  const T result = sqrt(fma(longer, longer, shorter * shorter)) * unscale;
  return abs(x) == kInfinity<T> || abs(y) == kInfinity<T> ? kInfinity<T> : result;
}

}  // namespace

CILICA_EXPORT_BINARY(pow)
CILICA_EXPORT_UNARY(exp10)
CILICA_EXPORT_UNARY(cbrt)
CILICA_EXPORT_BINARY(hypot)

}  // namespace cilica::devicelib
