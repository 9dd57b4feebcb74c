#include <cmath>

#include "fixture.h"

namespace {

Handle translate_with(const char* name, uint32_t options) {
  return make(cilica_kernel_create_with_options, kernel_assembly(), name, options);
}

std::string ptx_of(cilica_kernel kernel) {
  const char* text = nullptr;
  ok(cilica_kernel_get_code(kernel, CILICA_LANGUAGE_PTX, 0, &text));
  return text;
}

TEST_P(Conformance, UncheckedDropsTheIndexChecksOfOneKernel) {
  // The index is outside the array, yet inside its buffer.
  const Handle buffer = upload(Ints(4, 5));
  Ints indices = {3};
  const std::vector arguments = {array<int32_t>(buffer, {2}), host(indices)};
  ok(launch(stream, translate_with("Scatter", CILICA_OPTION_UNCHECKED), 1, 1, arguments));
  EXPECT_EQ(download(buffer), (Ints{5, 5, 5, -1}));
  for (const uint32_t others : {0U, uint32_t{CILICA_OPTION_FAST_MATH}}) {
    EXPECT_TRUE(failed(launch(stream, translate_with("Scatter", others), 1, 1, arguments), CILICA_ERROR_KERNEL_FAULT));
  }
}

TEST_P(Conformance, UncheckedKeepsTheOtherFaults) {
  Ints values = {8};
  Ints divisors = {0};
  EXPECT_TRUE(
      failed(launch(stream, translate_with("Divide", CILICA_OPTION_UNCHECKED), 1, 1, {host(values), host(divisors)}),
             CILICA_ERROR_KERNEL_FAULT, {"zero"}));
}

TEST_P(Conformance, FastMathKeepsNaNAndInfinity) {
  std::vector<float> x = {3, NAN, INFINITY};
  std::vector<float> y = {1, 1, 1};
  ok(launch(stream, translate_with("Saxpy", CILICA_OPTION_FAST_MATH), 1, 3, {value(2.0F), host(x), host(y)}));
  EXPECT_EQ(y[0], 7);
  EXPECT_TRUE(std::isnan(y[1]));
  EXPECT_EQ(y[2], INFINITY);
}

TEST(KernelOptions, OnlyFastMathFuses) {
  EXPECT_TRUE(contains(ptx_of(translate_with("Saxpy", CILICA_OPTION_FAST_MATH)), "fma.rn.f32"));
  EXPECT_FALSE(contains(ptx_of(translate_with("Saxpy", CILICA_OPTION_UNCHECKED)), "fma."));
  EXPECT_FALSE(contains(ptx_of(translate("Saxpy")), "fma."));
}

TEST(KernelOptions, AreRefusedWhereTheyMeanNothing) {
  Handle kernel;
  EXPECT_TRUE(rejected(cilica_kernel_create_with_options(kernel_assembly(), "Saxpy", 4, kernel.out()), {"0x4"}));
  const Handle source = make(cilica_module_create_from_source, CILICA_LANGUAGE_OPENCL_C, "kernel void f() {}");
  EXPECT_TRUE(rejected(cilica_kernel_create_with_options(source, "f", CILICA_OPTION_FAST_MATH, kernel.out()),
                       {"hand-written"}));
}

}  // namespace
