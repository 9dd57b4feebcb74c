// An entry is a file that is named by its key, and holds a checksum and then the bytes. Nothing is locked: a file is
// replaced in one step, and one that vanishes is a miss. The first digit of a key picks a shelf, and each shelf is
// trimmed alone, so that a store never lists the whole cache.
#include "module/disk_cache.h"

#include <algorithm>
#include <charconv>
#include <vector>

#include "error.h"
#include "platform/host.h"
#include "platform/private_folder.h"
#include "platform/this_library.h"

namespace cilica::disk_cache {
namespace {

using platform::PrivateFolder;

constexpr std::string_view kDigits = "0123456789abcdef";

uint64_t limit_bytes() {
  constexpr uint32_t kDefaultMebibytes = 256;
  const std::string setting = platform::environment_variable("CILICA_CACHE_MB");
  uint32_t mebibytes = kDefaultMebibytes;
  const char* end = setting.data() + setting.size();
  if (const auto [stop, error] = std::from_chars(setting.data(), end, mebibytes);
      !setting.empty() && (error != std::errc() || stop != end)) {
    reject("CILICA_CACHE_MB={} is not a whole number of mebibytes.", setting);
  }
  return uint64_t{mebibytes} << 20;
}

uint64_t shelf_limit_bytes() {
  if (platform::library_build_id().empty()) reject("The library was linked with no build id.");
  return limit_bytes() / kDigits.size();
}

std::filesystem::path root() {
  // Several users may be given one folder, and code from another's cache must never run.
  const std::filesystem::path chosen = platform::environment_variable("CILICA_CACHE_DIR");
  return (chosen.empty() ? platform::user_cache_folder() / "cilica" : chosen) / platform::user_tag();
}

std::string_view as_text(const Key& key) { return {reinterpret_cast<const char*>(key.data()), key.size()}; }

std::string name_of(const Key& key) { return fmt::format("{:02x}", fmt::join(key, "")); }

Key checksum(const Key& key, std::string_view bytes) { return translator::digest_of({{as_text(key), bytes}}); }

/// With the drafts that a killed process left.
std::vector<PrivateFolder::File> entries_of(const PrivateFolder& shelf) {
  std::vector<PrivateFolder::File> files = shelf.files();
  std::erase_if(files, [](const PrivateFolder::File& file) {
    return std::min(file.name.find_first_not_of(kDigits), file.name.size()) != 2 * sizeof(Key);
  });
  return files;
}

/// Keeps the entries that were used last.
void trim(const PrivateFolder& shelf, uint64_t limit) {
  std::vector<PrivateFolder::File> files = entries_of(shelf);
  std::ranges::sort(files, std::greater(), &PrivateFolder::File::last_use);
  uint64_t bytes = 0;
  for (const PrivateFolder::File& file : files) {
    bytes += file.disk_bytes;
    if (bytes > limit) shelf.remove(file.name);
  }
}

template <typename Visit>
void for_each_entry(Visit visit) {
  const PrivateFolder folder(root());
  for (const char digit : kDigits) {
    const PrivateFolder shelf(folder, {digit});
    for (const PrivateFolder::File& file : entries_of(shelf)) visit(shelf, file);
  }
}

}  // namespace

Key key_of(std::initializer_list<std::string_view> parts) {
  std::vector all{platform::library_build_id()};
  all.insert(all.end(), parts);
  return translator::digest_of(all);
}

std::optional<std::string> load(const Key& key) noexcept {
  try {
    const uint64_t limit = shelf_limit_bytes();
    if (limit == 0) return std::nullopt;
    const std::string name = name_of(key);
    std::optional<std::string> entry = PrivateFolder(PrivateFolder(root()), {name[0]}).read(name, limit);
    if (!entry || entry->size() < sizeof(Key)) return std::nullopt;
    if (!entry->starts_with(as_text(checksum(key, std::string_view(*entry).substr(sizeof(Key)))))) return std::nullopt;
    entry->erase(0, sizeof(Key));
    return entry;
  } catch (...) {
    return std::nullopt;
  }
}

void store(const Key& key, std::string_view bytes) noexcept {
  try {
    const uint64_t limit = shelf_limit_bytes();
    if (sizeof(Key) + bytes.size() > limit) return;
    const std::string name = name_of(key);
    const PrivateFolder shelf(PrivateFolder(root()), {name[0]});
    shelf.write(name, std::string(as_text(checksum(key, bytes))).append(bytes));
    trim(shelf, limit);
  } catch (...) {
    return;
  }
}

Summary summarize() {
  Summary summary;
  try {
    summary.limit_bytes = shelf_limit_bytes() * kDigits.size();
    summary.path = root().string();
    for_each_entry([&](const PrivateFolder&, const PrivateFolder::File& file) {
      ++summary.entry_count;
      summary.bytes += file.disk_bytes;
    });
    const PrivateFolder folder(root());
    folder.write("probe", "can the disk be written?");
    folder.remove("probe");
  } catch (const Error& error) {
    summary.problem = error.what();
    if (error.status() == CILICA_ERROR_FILE_WRITE) summary.problem += " CILICA_CACHE_DIR chooses another folder.";
  }
  return summary;
}

void clear() {
  for_each_entry([](const PrivateFolder& shelf, const PrivateFolder::File& file) {
    if (!shelf.remove(file.name)) fail(CILICA_ERROR_FILE_WRITE, "Cannot delete the files in '{}'.", root().string());
  });
}

}  // namespace cilica::disk_cache
