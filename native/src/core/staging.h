#pragma once

#include "core/arguments.h"

namespace cilica {

/// Carries a launch's host arrays to the device and back.
class Staging {
 public:
  Staging(const Stream::Turn& turn, Arguments& arguments) : turn_(turn), arguments_(arguments) {}
  Staging(const Staging&) = delete;
  Staging& operator=(const Staging&) = delete;
  ~Staging() { turn_.trim_temporaries(); }

  /// Arrays that overlap on the host overlap in the same way on the device.
  void upload(const Device& device);
  /// Copies back the arrays that the kernel may have written.
  void download();

 private:
  const Stream::Turn& turn_;
  Arguments& arguments_;
};

}  // namespace cilica
