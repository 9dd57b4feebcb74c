// Bytes that are costly to compute, kept on disk for this user's later processes. Any thread may call.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>

#include "translator/digest.h"

namespace cilica::disk_cache {

using Key = translator::Digest;

/// It depends on the library's build too.
Key key_of(std::initializer_list<std::string_view> parts);

/// Whatever goes wrong in these two costs only a miss.
std::optional<std::string> load(const Key& key) noexcept;
void store(const Key& key, std::string_view bytes) noexcept;

/// As `cilica_cache_properties`.
struct Summary {
  uint32_t entry_count = 0;
  uint64_t bytes = 0;
  uint64_t limit_bytes = 0;
  std::string path;
  std::string problem;
};

Summary summarize();
/// Throws `Error`.
void clear();

}  // namespace cilica::disk_cache
