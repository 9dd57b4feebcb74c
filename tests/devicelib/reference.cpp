#include "reference.h"

#include <algorithm>
#include <limits>
#include <type_traits>

namespace cilica::tests {

template <typename T>
Reference<T>::Reference(const Function& function, T x, T y) {
  // .NET 11 defines these two as Exp(x) - 1 and Log(x + 1), so it gives +0 where MPFR gives -0.
  const std::string_view name = function.name;
  if (x == 0 && (name == "expm1" || name == "log1p")) x = 0;
  exact_ = function.reference(value_.get(), Precise(x).get(), Precise(y).get()) == 0;
}

template <typename T>
T Reference<T>::rounded() const {
  if constexpr (std::is_same_v<T, float>) {
    return mpfr_get_flt(value_.get(), MPFR_RNDN);
  } else {
    return mpfr_get_d(value_.get(), MPFR_RNDN);
  }
}

template <typename T>
bool Reference<T>::representable() const {
  return exact_ && (std::isnan(rounded()) || mpfr_cmp_d(value_.get(), rounded()) == 0);
}

template <typename T>
double Reference<T>::error_of(T result) const {
  using Limits = std::numeric_limits<T>;
  const T nearest = rounded();
  if (!std::isfinite(nearest) || (nearest == 0 && exact_)) return identical(result, nearest) ? 0 : INFINITY;
  if (std::isnan(result) || std::signbit(result) != std::signbit(nearest)) return INFINITY;

  // Overflowing a little too early is an ordinary error: infinity stands for the next number after the largest.
  Precise error(result);
  if (std::isinf(result)) mpfr_set_si_2exp(error.get(), result > 0 ? 1 : -1, Limits::max_exponent, MPFR_RNDN);
  mpfr_sub(error.get(), error.get(), value_.get(), MPFR_RNDN);
  const long exponent = nearest == 0 ? Limits::min_exponent : mpfr_get_exp(value_.get());
  mpfr_mul_2si(error.get(), error.get(), Limits::digits - std::max<long>(exponent, Limits::min_exponent), MPFR_RNDN);
  return std::abs(mpfr_get_d(error.get(), MPFR_RNDN));
}

template class Reference<float>;
template class Reference<double>;

}  // namespace cilica::tests
