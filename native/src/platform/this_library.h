// Facts about the file from which this code was loaded.
#pragma once

#include <filesystem>
#include <string_view>

namespace cilica::platform {

/// The linker's hash of the library, as bytes. Empty if it has none.
std::string_view library_build_id();

std::filesystem::path library_path();

}  // namespace cilica::platform
