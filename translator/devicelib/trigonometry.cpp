// Sine, cosine and tangent. All evaluate the same two polynomials, so a kernel that asks for the sine and the cosine
// of one angle pays for little more than one.
#include "angle_reduction.h"
#include "coefficients.h"
#include "floating_point.h"

namespace cilica::devicelib {
namespace {

template <typename T>
CILICA_INLINE T small_sine(T r) {
  const T square = r * r;
  return fma(r * square, sin_tail(square), r);
}

template <typename T>
CILICA_INLINE T small_cosine(T r) {
  const T square = r * r;
  return fma(square, cos_tail(square), T{1});
}

template <typename T>
CILICA_INLINE T negate_in_second_half_turn(T value, Uint32 quadrant) {
  return flip_sign(value, static_cast<Bits<T>>(quadrant) << (kSignPosition<T> - 1));
}

template <typename T>
CILICA_INLINE T sine(Angle<T> angle) {
  const T if_even = small_sine(angle.radians);
  const T if_odd = small_cosine(angle.radians);
  return negate_in_second_half_turn(angle.quadrant % 2 == 0 ? if_even : if_odd, angle.quadrant);
}

template <typename T>
CILICA_INLINE T cosine(Angle<T> angle) {
  return sine<T>({angle.quadrant + 1, angle.radians});
}

template <typename T>
CILICA_INLINE T tangent(Angle<T> angle) {
  const T s = small_sine(angle.radians);
  const T c = small_cosine(angle.radians);
  const bool even = angle.quadrant % 2 == 0;
  return (even ? s : -c) / (even ? c : s);
}

template <typename T, T kFunction(Angle<T>)>
CILICA_SLOW_PATH T of_huge_radians(T magnitude) {
  return magnitude < kInfinity<T> ? kFunction(reduce_huge_radians(magnitude)) : kNaN<T>;
}

template <typename T, T kFunction(Angle<T>)>
CILICA_INLINE T of_radians(T magnitude) {
  T result = kFunction(reduce_radians(magnitude));
  if (magnitude >= kHugeAngle<T>) [[unlikely]] {
    result = of_huge_radians<T, kFunction>(magnitude);
  }
  return result;
}

template <typename T>
CILICA_INLINE T sin(T x) {
  return flip_sign(of_radians<T, sine<T>>(abs(x)), to_bits(x));
}

template <typename T>
CILICA_INLINE T cos(T x) {
  return of_radians<T, cosine<T>>(abs(x));
}

template <typename T>
CILICA_INLINE T tan(T x) {
  return flip_sign(of_radians<T, tangent<T>>(abs(x)), to_bits(x));
}

// Adding zero turns -0 into +0, which is what sinpi and cospi give at their positive roots.
template <typename T>
CILICA_INLINE T sinpi(T x) {
  return flip_sign(sine(reduce_half_turns(abs(x))) + 0, to_bits(x));
}

template <typename T>
CILICA_INLINE T cospi(T x) {
  return cosine(reduce_half_turns(abs(x))) + 0;
}

template <typename T>
CILICA_INLINE T tanpi(T x) {
  const Angle<T> angle = reduce_half_turns(abs(x));
  const T value = tangent(angle);
  // Roots and poles have the signs of sinpi / cospi: +0, +infinity, -0, -infinity.
  const T on_axis = negate_in_second_half_turn(abs(value), angle.quadrant);
  const T off_axis = abs(angle.radians) == kHalfPi<T>.high / 2 ? copysign(T{1}, value) : value;
  return flip_sign(angle.radians == 0 ? on_axis : off_axis, to_bits(x));
}

}  // namespace

CILICA_EXPORT_UNARY(sin)
CILICA_EXPORT_UNARY(cos)
CILICA_EXPORT_UNARY(tan)
CILICA_EXPORT_UNARY(sinpi)
CILICA_EXPORT_UNARY(cospi)
CILICA_EXPORT_UNARY(tanpi)

}  // namespace cilica::devicelib
