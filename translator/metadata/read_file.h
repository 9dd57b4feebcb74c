#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace cilica::translator::metadata {

/// Reads the file and does not map it: a mapped file that is cut short kills the process.
std::vector<uint8_t> read_file(const std::string& path);

}  // namespace cilica::translator::metadata
