#pragma once

#include <string_view>
#include <vector>

namespace cilica::backend {

/// Splits PTX or OpenCL C into words and single marks, without comments or strings. A dot starts a new word.
std::vector<std::string_view> split_into_tokens(std::string_view source);

}  // namespace cilica::backend
