#pragma once

#include <filesystem>
#include <fstream>
#include <iterator>
#include <string>

/// The build gives these paths.
inline const std::filesystem::path kAssembly = REFUSALS_ASSEMBLY;
inline const std::filesystem::path kSourceRoot = SOURCE_ROOT;

inline std::string read_file(const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}
