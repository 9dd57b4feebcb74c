#pragma once

#include "core/kernel.h"
#include "error.h"

namespace cilica::abi {

inline const translator::Parameter& parameter_at(const Kernel& kernel, uint32_t index) {
  const auto parameters = kernel.translated().signature().given();
  if (index >= parameters.size()) {
    reject("Kernel '{}' has {} parameters, so index {} is out of range.", kernel.name(), parameters.size(), index);
  }
  return parameters[index];
}

}  // namespace cilica::abi
