// Every function keeps its promised error bound and gives the right special values.
#include <gtest/gtest.h>

#include <cstdio>
#include <ios>
#include <limits>
#include <vector>

#include "functions.h"
#include "inputs.h"
#include "reference.h"

namespace cilica::tests {
namespace {

template <typename T>
class WorstError {
 public:
  explicit WorstError(const Function& function) : function_(function) {}

  void measure(T x, T y = 0) {
    const double error = Reference<T>(function_, x, y).error_of(function_(x, y));
    if (error <= error_) return;
    error_ = error;
    x_ = x;
    y_ = y;
  }

  // The printed line is the source of the table in docs/maths.md.
  void expect_within_bound() const {
    std::printf("worst %s f%zu: %.2f ulp at (%a, %a)\n", function_.name, 8 * sizeof(T), error_, x_, y_);
    EXPECT_LE(error_, function_.bound_in_ulp);
  }

 private:
  const Function& function_;
  double error_ = 0;
  T x_ = 0;
  T y_ = 0;
};

template <typename T>
class Accuracy : public testing::Test {};
using Formats = testing::Types<float, double>;
TYPED_TEST_SUITE(Accuracy, Formats);

TYPED_TEST(Accuracy, RandomAndHardArguments) {
  for (const Function& function : functions()) {
    SCOPED_TRACE(function.name);
    RandomInputs<TypeParam> inputs;
    WorstError<TypeParam> worst(function);
    for (int i = sample_count(); i > 0; --i) {
      const auto [x, y] = inputs.next_for(function);
      worst.measure(x, y);
    }
    worst.expect_within_bound();
  }
}

TYPED_TEST(Accuracy, ArgumentsNearestToRightAngles) {
  const std::vector<TypeParam> angles = nearest_to_right_angles<TypeParam>();
  for (const char* name : {"sin", "cos", "tan"}) {
    WorstError<TypeParam> worst(function(name));
    for (const TypeParam x : angles) worst.measure(x);
    worst.expect_within_bound();
  }
}

TYPED_TEST(Accuracy, SpecialValues) {
  const std::vector<TypeParam> values = special_values<TypeParam>();
  for (const Function& function : functions()) {
    for (const TypeParam y : function.arity == 2 ? values : std::vector<TypeParam>{0}) {
      for (const TypeParam x : values) {
        const Reference<TypeParam> reference(function, x, y);
        const TypeParam result = function(x, y);
        EXPECT_LE(reference.error_of(result), reference.representable() ? 0 : function.bound_in_ulp)
            << function.name << std::hexfloat << "(" << x << ", " << y << ") = " << result << ", not "
            << reference.rounded();
      }
    }
  }
}

TYPED_TEST(Accuracy, TheMeasureSeesWrongResults) {
  using Limits = std::numeric_limits<TypeParam>;
  const Function& exp2 = function("exp2");
  EXPECT_EQ(Reference<TypeParam>(exp2, 0).error_of(1 + (3 * Limits::epsilon())), 3);
  EXPECT_EQ(Reference<TypeParam>(exp2, Limits::min_exponent - Limits::digits).error_of(0), 1);
  EXPECT_EQ(Reference<TypeParam>(exp2, 0).error_of(Limits::quiet_NaN()), INFINITY);
  EXPECT_EQ(Reference<TypeParam>(exp2, Limits::max_exponent).error_of(Limits::max()), INFINITY);
  EXPECT_EQ(Reference<TypeParam>(function("sin"), -0.0).error_of(0), INFINITY);
}

}  // namespace
}  // namespace cilica::tests
