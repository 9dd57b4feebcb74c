// The device library's functions, each with its promised error bound and its counterpart in MPFR.
#pragma once

#include <mpfr.h>

#include <string_view>
#include <type_traits>
#include <vector>

extern "C" {
float cilica_scalbn_f32(float x, int n);
double cilica_scalbn_f64(double x, int n);
int cilica_ilogb_f32(float x);
int cilica_ilogb_f64(double x);
}

namespace cilica::tests {

// Functions of one argument ignore the second.
struct Function {
  const char* name;
  int arity;
  double bound_in_ulp;
  float (*single)(float, float);
  double (*twice)(double, double);
  int (*reference)(mpfr_ptr, mpfr_srcptr, mpfr_srcptr);  // Returns zero if its result is exact.

  template <typename T>
  T operator()(T x, std::type_identity_t<T> y = 0) const {
    if constexpr (std::is_same_v<T, float>) {
      return single(x, y);
    } else {
      return twice(x, y);
    }
  }
};

const std::vector<Function>& functions();
const Function& function(std::string_view name);

}  // namespace cilica::tests
