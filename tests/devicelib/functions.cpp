#include "functions.h"

#include <algorithm>

// The name, which is MPFR's too, and the bound that docs/maths.md promises.
// clang-format off
#define FOR_EACH_FUNCTION(UNARY, BINARY)                                                       \
  BINARY(fmod, 0) BINARY(remainder, 0)                                                         \
  UNARY(exp, 2) UNARY(exp2, 4) UNARY(exp10, 4) UNARY(expm1, 4)                                 \
  UNARY(log, 2) UNARY(log2, 4) UNARY(log10, 4) UNARY(log1p, 4)                                 \
  BINARY(pow, 4) UNARY(cbrt, 4) BINARY(hypot, 4)                                               \
  UNARY(sin, 2) UNARY(cos, 2) UNARY(tan, 4) UNARY(sinpi, 4) UNARY(cospi, 4) UNARY(tanpi, 4)    \
  UNARY(asin, 4) UNARY(acos, 4) UNARY(atan, 4) BINARY(atan2, 4)                                \
  UNARY(sinh, 4) UNARY(cosh, 4) UNARY(tanh, 4) UNARY(asinh, 4) UNARY(acosh, 4) UNARY(atanh, 4)
// clang-format on

#define DECLARE_UNARY(name, bound)             \
  extern "C" float cilica_##name##_f32(float); \
  extern "C" double cilica_##name##_f64(double);
#define DECLARE_BINARY(name, bound)                   \
  extern "C" float cilica_##name##_f32(float, float); \
  extern "C" double cilica_##name##_f64(double, double);
FOR_EACH_FUNCTION(DECLARE_UNARY, DECLARE_BINARY)

#define DESCRIBE_UNARY(name, bound)                         \
  {#name,                                                   \
   1,                                                       \
   bound,                                                   \
   [](float x, float) { return cilica_##name##_f32(x); },   \
   [](double x, double) { return cilica_##name##_f64(x); }, \
   [](mpfr_ptr result, mpfr_srcptr x, mpfr_srcptr) { return mpfr_##name(result, x, MPFR_RNDN); }},
#define DESCRIBE_BINARY(name, bound)                                                                              \
  {#name, 2, bound, cilica_##name##_f32, cilica_##name##_f64, [](mpfr_ptr result, mpfr_srcptr x, mpfr_srcptr y) { \
     return mpfr_##name(result, x, y, MPFR_RNDN);                                                                 \
   }},

namespace cilica::tests {

const std::vector<Function>& functions() {
  static const std::vector<Function> all = {FOR_EACH_FUNCTION(DESCRIBE_UNARY, DESCRIBE_BINARY)};
  return all;
}

const Function& function(std::string_view name) {
  return functions().at(std::ranges::find(functions(), name, &Function::name) - functions().begin());
}

}  // namespace cilica::tests
