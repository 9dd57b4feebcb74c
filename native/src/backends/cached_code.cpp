// An entry holds the needs, the entry point's name, a NUL and the binary. Only the build that wrote it has its key.
#include "backends/cached_code.h"

#include <cstring>

namespace cilica::backend {

std::optional<translator::DeviceSource> load_binary(const disk_cache::Key& key) {
  const std::optional<std::string> entry = disk_cache::load(key);
  const size_t end = entry ? entry->find('\0', sizeof(translator::DeviceNeeds)) : std::string::npos;
  if (!entry || end == std::string::npos) return std::nullopt;
  translator::DeviceNeeds needs;
  std::memcpy(&needs, entry->data(), sizeof needs);
  return translator::DeviceSource{needs, entry->substr(end + 1), entry->substr(sizeof needs, end - sizeof needs)};
}

void store_binary(const disk_cache::Key& key, const translator::DeviceSource& binary) {
  const translator::DeviceNeeds& needs = binary;
  disk_cache::store(
      key, std::string(reinterpret_cast<const char*>(&needs), sizeof needs) + binary.entry + '\0' + binary.text);
}

}  // namespace cilica::backend
