#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace cilica::platform {

/// The cores' worth of time, rounded up, that this process's control groups allow it. `root` goes before every path.
std::optional<int64_t> cpu_quota(const std::string& root = "");

}  // namespace cilica::platform
