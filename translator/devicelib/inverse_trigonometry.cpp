// Arcsine, arccosine and arctangent.
#include "coefficients.h"
#include "floating_point.h"

namespace cilica::devicelib {
namespace {

template <typename T>
constexpr T kRightAngle = kHalfPi<T>.high;

// asin(a) up to a = 1/2. Above that, where the polynomial would be long, acos(a) / 2, which is asin(sqrt((1 - a) / 2)).
template <typename T>
struct Arc {
  bool is_half_arccosine;
  T angle;
};

template <typename T>
CILICA_INLINE Arc<T> arc_of(T a) {
  constexpr T kHalf = 0.5;
  const bool steep = a > kHalf;
  const T folded = fma(a, -kHalf, kHalf);
  const T root = sqrt(folded);
  const T sine = steep ? root : a;
  const T square = steep ? folded : a * a;
  return {steep, fma(sine * square, asin_tail(square), sine)};
}

template <typename T>
CILICA_INLINE T asin(T x) {
  const auto [is_half_arccosine, angle] = arc_of(abs(x));
  return copysign(is_half_arccosine ? fma(angle, T{-2}, kRightAngle<T>) : angle, x);
}

template <typename T>
CILICA_INLINE T acos(T x) {
  const auto [is_half_arccosine, angle] = arc_of(abs(x));
  const T signed_angle = copysign(angle, x);
  const T near_ends = fma(signed_angle, T{2}, x < 0 ? 2 * kRightAngle<T> : 0);
  return is_half_arccosine ? near_ends : kRightAngle<T> - signed_angle;
}

// For 0 <= slope <= 1.
template <typename T>
CILICA_INLINE T small_arctangent(T slope) {
  const T square = slope * slope;
  return fma(slope * square, atan_tail(square), slope);
}

template <typename T>
CILICA_INLINE T atan(T x) {
  const T a = abs(x);
  const bool steep = a > 1;
  const T angle = small_arctangent(steep ? 1 / a : a);
  return copysign(steep ? kRightAngle<T> - angle : angle, x);
}

template <typename T>
CILICA_INLINE T atan2(T y, T x) {
  const bool steep = abs(y) > abs(x);
  const T shorter = steep ? abs(x) : abs(y);
  const T longer = steep ? abs(y) : abs(x);
  // Two zeros lie on the axis and two infinities on the diagonal, though neither has a quotient.
  const T quotient = shorter / longer;
  const T slope_if_equal = longer == 0 ? 0 : 1;
  const T angle = small_arctangent(shorter == longer ? slope_if_equal : quotient);

  const T from_right = flip_sign(angle, to_bits(x));
  const T horizontal = has_sign_bit(x) ? 2 * kRightAngle<T> : 0;
  return copysign(steep ? kRightAngle<T> - from_right : horizontal + from_right, y);
}

}  // namespace

CILICA_EXPORT_UNARY(asin)
CILICA_EXPORT_UNARY(acos)
CILICA_EXPORT_UNARY(atan)
CILICA_EXPORT_BINARY(atan2)

}  // namespace cilica::devicelib
