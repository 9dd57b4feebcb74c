#pragma once

#include <cstdint>
#include <vector>

#include "translator/log.h"

namespace cilica::text {

/// The host's copy of what a stream's kernels have printed.
struct Log {
  translator::LogHeader header{};
  std::vector<char16_t> records;
};

/// Hands each message to the print handler.
void print(const Log& log) noexcept;

}  // namespace cilica::text
