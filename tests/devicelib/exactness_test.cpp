// The results that people truncate or compare, where one ulp of error would show.
#include <gtest/gtest.h>

#include <climits>
#include <cmath>
#include <ios>
#include <limits>
#include <numbers>

#include "functions.h"
#include "inputs.h"
#include "reference.h"

namespace cilica::tests {
namespace {

float device_scalbn(float x, int n) { return cilica_scalbn_f32(x, n); }
double device_scalbn(double x, int n) { return cilica_scalbn_f64(x, n); }
int device_ilogb(float x) { return cilica_ilogb_f32(x); }
int device_ilogb(double x) { return cilica_ilogb_f64(x); }

template <typename T>
testing::AssertionResult gives(const char* name, T x, std::type_identity_t<T> y, std::type_identity_t<T> expected) {
  const T result = function(name)(x, y);
  if (identical(result, expected)) return testing::AssertionSuccess();
  return testing::AssertionFailure(testing::Message() << name << std::hexfloat << "(" << x << ", " << y
                                                      << ") = " << result << ", not " << expected);
}

template <typename T>
testing::AssertionResult gives(const char* name, T x, std::type_identity_t<T> expected) {
  return gives<T>(name, x, 0, expected);
}

template <typename T>
class Exactness : public testing::Test {};
using Formats = testing::Types<float, double>;
TYPED_TEST_SUITE(Exactness, Formats);

// Apart from powers of two, every representable power is an odd number's power times a power of two.
TYPED_TEST(Exactness, RepresentablePowers) {
  using T = TypeParam;
  using Limits = std::numeric_limits<T>;
  RandomInputs<T> inputs;
  for (int odd = 3; odd < sample_count(); odd += 2) {
    T power = 1;
    for (int n = 1; power * odd < 2 / Limits::epsilon(); ++n) {
      power *= odd;
      const int shift = inputs.whole(Limits::min_exponent - Limits::digits, Limits::max_exponent - Limits::digits) / n;
      ASSERT_TRUE(gives<T>("pow", odd, n, power));
      ASSERT_TRUE(gives<T>("pow", -odd, n, n % 2 == 0 ? power : -power));
      ASSERT_TRUE(gives<T>("pow", std::ldexp(T(odd), shift), n, std::ldexp(power, shift * n)));
      if (T(odd) * odd < 2 / Limits::epsilon()) {
        ASSERT_TRUE(gives<T>("pow", T(odd) * odd, T(n) / 2, power));
      }
    }
  }
}

TYPED_TEST(Exactness, FirstAndSecondPowerOfAnything) {
  RandomInputs<TypeParam> inputs;
  for (int i = 20 * sample_count(); i > 0; --i) {
    const TypeParam x = inputs.any();
    ASSERT_TRUE(gives("pow", x, 1, x));
    ASSERT_TRUE(gives("pow", x, 2, x * x));
  }
}

TYPED_TEST(Exactness, PowersOfTwo) {
  using T = TypeParam;
  using Limits = std::numeric_limits<T>;
  for (int n = Limits::min_exponent - Limits::digits; n < Limits::max_exponent; ++n) {
    const T power = std::ldexp(T{1}, n);
    ASSERT_TRUE(gives<T>("exp2", n, power));
    ASSERT_TRUE(gives<T>("pow", 2, n, power));
    ASSERT_TRUE(gives<T>("pow", 0.5, -n, power));
    ASSERT_TRUE(gives<T>("log2", power, n));
  }
}

TYPED_TEST(Exactness, PowersOfTen) {
  using T = TypeParam;
  using Limits = std::numeric_limits<T>;
  for (int n = Limits::min_exponent10; n <= Limits::max_exponent10; ++n) {
    const Reference<T> power(function("exp10"), n);
    EXPECT_TRUE(gives<T>("log10", power.rounded(), n));
    // Small negative powers are not representable, but people compare them with literals such as 0.001.
    if (power.representable() || (n < 0 && n >= -Limits::digits10)) {
      EXPECT_TRUE(gives<T>("exp10", n, power.rounded()));
      EXPECT_TRUE(gives<T>("pow", 10, n, power.rounded()));
    }
  }
}

TYPED_TEST(Exactness, CubeRootsOfCubes) {
  using T = TypeParam;
  using Limits = std::numeric_limits<T>;
  RandomInputs<T> inputs;
  for (long long whole = 1; whole * whole * whole < 1LL << Limits::digits; ++whole) {
    const T root = whole;
    const int shift = inputs.whole(Limits::min_exponent - Limits::digits, Limits::max_exponent - Limits::digits) / 3;
    const T scaled = -std::ldexp(root, shift);
    ASSERT_TRUE(gives<T>("cbrt", root * root * root, root));
    ASSERT_TRUE(gives<T>("cbrt", scaled * scaled * scaled, scaled));
  }
}

TYPED_TEST(Exactness, PythagoreanTriples) {
  for (int m = 2; m < 45; ++m) {
    for (int n = 1; n < m; ++n) {
      ASSERT_TRUE(gives<TypeParam>("hypot", (m * m) - (n * n), 2 * m * n, (m * m) + (n * n)));
    }
  }
}

// 4 * Atn(1) and Acos(-1) are how many programs spell pi.
TYPED_TEST(Exactness, WaysToWritePi) {
  using T = TypeParam;
  constexpr T kPi = std::numbers::pi_v<T>;
  EXPECT_TRUE(gives<T>("atan", 1, kPi / 4));
  EXPECT_TRUE(gives<T>("atan", std::numeric_limits<T>::infinity(), kPi / 2));
  EXPECT_TRUE(gives<T>("asin", 1, kPi / 2));
  EXPECT_TRUE(gives<T>("acos", 0, kPi / 2));
  EXPECT_TRUE(gives<T>("acos", -1, kPi));
  EXPECT_TRUE(gives<T>("atan2", 1, 1, kPi / 4));
  EXPECT_TRUE(gives<T>("atan2", 1, 0, kPi / 2));
  EXPECT_TRUE(gives<T>("atan2", 1, -1, 3 * kPi / 4));
  EXPECT_TRUE(gives<T>("atan2", 0, -1, kPi));
  EXPECT_TRUE(gives<T>("sin", kPi / 2, 1));
  EXPECT_TRUE(gives<T>("cos", kPi, -1));
}

TYPED_TEST(Exactness, EulersNumber) {
  EXPECT_TRUE(gives<TypeParam>("exp", 1, std::numbers::e_v<TypeParam>));
  // Not so for float, whose nearest value to e has a logarithm halfway between 1 and the number before it.
  EXPECT_TRUE(gives<double>("log", std::numbers::e, 1));
}

TYPED_TEST(Exactness, ScalingRoundsOnce) {
  using T = TypeParam;
  constexpr int kSpan = 3 * std::numeric_limits<T>::max_exponent;
  const auto check = [](T x, int n) {
    ASSERT_TRUE(identical(device_scalbn(x, n), std::scalbn(x, n))) << std::hexfloat << x << " * 2^" << n;
  };
  for (const T x : special_values<T>()) {
    for (int n = -kSpan; n <= kSpan; ++n) check(x, n);
    check(x, INT_MIN);
    check(x, INT_MAX);
  }
  RandomInputs<T> inputs;
  for (int i = 20 * sample_count(); i > 0; --i) {
    const T x = inputs.any();
    check(x, inputs.whole(-kSpan, kSpan));
  }
}

TYPED_TEST(Exactness, Exponents) {
  using T = TypeParam;
  using Limits = std::numeric_limits<T>;
  for (int n = Limits::min_exponent - Limits::digits + 1; n < Limits::max_exponent; ++n) {
    const T power = std::ldexp(T{1}, n);
    ASSERT_EQ(device_ilogb(-power), n);
    ASSERT_EQ(device_ilogb(std::nextafter(power, T{0})), n - 1);
  }
  // As Math.ILogB. C leaves these to the platform.
  EXPECT_EQ(device_ilogb(T{0}), INT_MIN);
  EXPECT_EQ(device_ilogb(-Limits::infinity()), INT_MAX);
  EXPECT_EQ(device_ilogb(Limits::quiet_NaN()), INT_MAX);
}

}  // namespace
}  // namespace cilica::tests
