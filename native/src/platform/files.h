#pragma once

#include <cstdint>
#include <span>
#include <string>

namespace cilica::platform {

/// Whoever opens `path`, even after a crash, finds the old file or the whole new one. Throws `Error`.
void replace_file(const std::string& path, std::span<const uint8_t> contents);

}  // namespace cilica::platform
