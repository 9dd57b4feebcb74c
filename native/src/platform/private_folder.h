#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "platform/descriptor.h"

namespace cilica::platform {

/// Where this user's programs keep their caches. Throws `Error` if there is no such place.
std::filesystem::path user_cache_folder();

/// A name that differs between the users of this machine.
std::string user_tag();

/// A folder in which no other user can read or write. It is held open, so that nobody can swap it for another.
class PrivateFolder {
 public:
  struct File {
    std::string name;
    uint64_t disk_bytes;
    int64_t last_use;
  };

  /// Makes it if need be. Throws `Error` if that fails, or if it is not private.
  explicit PrivateFolder(const std::filesystem::path& path);
  PrivateFolder(const PrivateFolder& parent, const std::string& name);

  [[nodiscard]] std::vector<File> files() const;
  /// Counts as a use of the file.
  [[nodiscard]] std::optional<std::string> read(const std::string& name, uint64_t max_bytes) const;
  /// In one step, through a draft whose name starts with `name`. Throws `Error`. A power cut can leave it damaged.
  void write(const std::string& name, std::string_view contents) const;
  /// Whether the file is gone.
  bool remove(const std::string& name) const;  // NOLINT(modernize-use-nodiscard): trimming need not know

 private:
  std::filesystem::path path_;
  Descriptor folder_;
};

}  // namespace cilica::platform
