#pragma once

#include <optional>
#include <string>

#include "cilica.h"

namespace cilica::text {

/// CUDAfy programs give Console.WriteLine the formats of C's printf. This gives the text of a format part that has
/// arguments, a C conversion and no {n} item, and nothing for any other.
std::optional<std::u16string> format_as_c(const cilica_text_part& part);

}  // namespace cilica::text
