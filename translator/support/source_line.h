#pragma once

#include <cstdint>
#include <string>

namespace cilica::translator {

/// A place in the user's source. Without debug symbols, the file is empty and the line is 0.
struct SourceLine {
  std::string file;
  uint32_t line = 0;
  uint32_t column = 0;

  bool operator==(const SourceLine&) const = default;
};

}  // namespace cilica::translator
