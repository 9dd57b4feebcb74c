#pragma once

#include "platform/shared_library.h"

namespace cilica::maths {

/// What `out_provider` says when our own kernels ran.
inline constexpr const char* kOwnProvider = "Cilica";

/// Loads it on first need. Null if it is absent, or if CILICA_LIBRARIES is "none".
const platform::SharedLibrary* vendor_library(platform::Driver which);

}  // namespace cilica::maths
