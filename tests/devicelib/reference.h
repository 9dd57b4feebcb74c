// True results from MPFR, and a result's distance from them.
#pragma once

#include <mpfr.h>

#include <cmath>

#include "functions.h"

namespace cilica::tests {

// Tells the zeros apart, and no NaN from another.
inline bool identical(double a, double b) {
  return (std::isnan(a) && std::isnan(b)) || (a == b && std::signbit(a) == std::signbit(b));
}

// A number with so many bits that its own rounding does not show in a double's ulp.
class Precise {
 public:
  explicit Precise(double value = 0) {
    mpfr_init2(value_, 128);
    mpfr_set_d(value_, value, MPFR_RNDN);
  }
  Precise(const Precise&) = delete;
  Precise& operator=(const Precise&) = delete;
  ~Precise() { mpfr_clear(value_); }

  mpfr_ptr get() { return value_; }
  mpfr_srcptr get() const { return value_; }

 private:
  mpfr_t value_;
};

template <typename T>
class Reference {
 public:
  Reference(const Function& function, T x, T y = 0);

  T rounded() const;
  // Whether the true result is a value of T, infinities and NaN included.
  bool representable() const;
  // In ulp of the true result. A wrong sign, or a NaN on one side only, is infinitely wrong.
  double error_of(T result) const;

 private:
  Precise value_;
  bool exact_;
};

}  // namespace cilica::tests
