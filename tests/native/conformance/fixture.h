#pragma once

#include "support.h"

struct DeviceChoice {
  cilica_device_kind kind;
  uint32_t index;
  std::string kind_name;

  friend std::ostream& operator<<(std::ostream& out, const DeviceChoice& choice) {
    return out << choice.kind_name << choice.index;
  }
};

/// A test that runs on every device present.
class Conformance : public testing::TestWithParam<DeviceChoice> {
 protected:
  void SetUp() override;

  [[nodiscard]] Handle allocate(uint64_t size) const { return make(cilica_buffer_create, device, size, 0U); }

  template <typename T>
  [[nodiscard]] Handle upload(const std::vector<T>& values) const {
    const uint64_t size = values.size() * sizeof(T);
    Handle buffer = make(cilica_buffer_create, device, size, CILICA_BUFFER_UNINITIALIZED);
    ok(cilica_buffer_write(stream, buffer, 0, values.data(), size));
    return buffer;
  }

  template <typename T = int32_t>
  [[nodiscard]] std::vector<T> download(cilica_buffer buffer) const {
    uint64_t size = 0;
    ok(cilica_buffer_get_size(buffer, &size));
    std::vector<T> values(size / sizeof(T));
    ok(cilica_buffer_read(stream, buffer, 0, values.data(), size));
    return values;
  }

  /// Checks that the device still runs a kernel, and has no fault left to report.
  void expect_device_works() const;

  /// Zero when the machine has only this one.
  [[nodiscard]] Handle another_device() const;

  Handle device;
  Handle stream;
  cilica_device_properties properties{};
};

/// A test of hand-written PTX and OpenCL C, which runs on every device that takes either.
class HandWritten : public Conformance {};

/// A test of the code that is built for one large launch.
class LargeLaunch : public Conformance {
 protected:
  void SetUp() override {
    Conformance::SetUp();
    if (!IsSkipped() && contains(properties.name, "Oclgrind")) GTEST_SKIP() << "A simulator takes minutes over these.";
  }

  /// A GPU regroups threads only when it has more than it can run at once.
  [[nodiscard]] int32_t many() const { return properties.kind == CILICA_DEVICE_CUDA ? 1 << 22 : 1 << 18; }
};
