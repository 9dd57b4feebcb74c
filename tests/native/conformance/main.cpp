// CILICA_TEST_REQUIRE=cpu,opencl,cuda turns the absence of those kinds of device from a skip into a failure.
#include <algorithm>
#include <cstdlib>

#include "fixture.h"

namespace {

std::vector<DeviceChoice> every_device(bool with_cpu) {
  std::vector<DeviceChoice> kinds = {{CILICA_DEVICE_OPENCL, 0, "opencl"}, {CILICA_DEVICE_CUDA, 0, "cuda"}};
  if (with_cpu) kinds.push_back({CILICA_DEVICE_CPU, 0, "cpu"});
  std::vector<DeviceChoice> choices;
  for (DeviceChoice& choice : kinds) {
    for (; choice.index < std::max(count_devices(choice.kind), 1U); ++choice.index) choices.push_back(choice);
  }
  return choices;
}

}  // namespace

INSTANTIATE_TEST_SUITE_P(, Conformance, testing::ValuesIn(every_device(true)), testing::PrintToStringParamName());
INSTANTIATE_TEST_SUITE_P(, LargeLaunch, testing::ValuesIn(every_device(true)), testing::PrintToStringParamName());
INSTANTIATE_TEST_SUITE_P(, HandWritten, testing::ValuesIn(every_device(false)), testing::PrintToStringParamName());

void Conformance::SetUp() {
  const DeviceChoice& choice = GetParam();
  if (count_devices(choice.kind) == 0) {
    const char* required = std::getenv("CILICA_TEST_REQUIRE");
    ASSERT_FALSE(required != nullptr && contains(required, choice.kind_name)) << report(choice.kind);
    GTEST_SKIP() << "No device. " << report(choice.kind);
  }
  device = make(cilica_device_open, choice.kind, choice.index);
  stream = make(cilica_stream_create, device);
  properties = properties_of(device);
}

void Conformance::expect_device_works() const {
  Ints values(8);
  ok(launch(stream, translate("Fill"), 2, 4, {host(values), value(9)}));
  EXPECT_EQ(values, Ints(8, 9));
  ok(cilica_device_synchronize(device));
}

Handle Conformance::another_device() const {
  const cilica_device_kind kind = properties.kind == CILICA_DEVICE_CPU ? CILICA_DEVICE_OPENCL : CILICA_DEVICE_CPU;
  return count_devices(kind) == 0 ? Handle() : make(cilica_device_open, kind, 0U);
}

int main(int argc, char** argv) {
  unsetenv("CILICA_DEVICE");
  testing::InitGoogleTest(&argc, argv);
  return RUN_ALL_TESTS();
}
