#include "platform/files.h"

#include <fcntl.h>
#include <sys/stat.h>

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <random>
#include <system_error>

#include "error.h"
#include "platform/descriptor.h"

namespace cilica::platform {

void replace_file(const std::string& path, std::span<const uint8_t> contents) {
  const auto refuse = [&](const std::string& cause) {
    fail(CILICA_ERROR_FILE_WRITE, "Cannot write '{}': {}.", path, cause);
  };
  // A link keeps leading to the file, and the file keeps its permissions.
  std::error_code is_new;
  std::filesystem::path target = std::filesystem::canonical(path, is_new);
  if (is_new) target = path;
  struct stat old{};
  const bool exists = stat(target.c_str(), &old) == 0;
  if (exists && !S_ISREG(old.st_mode)) refuse("it is not a regular file");
  if (exists && access(target.c_str(), W_OK) != 0) refuse(std::generic_category().message(errno));

  std::random_device random;
  const std::filesystem::path draft = target.parent_path() / fmt::format(".cilica-{:08x}{:08x}", random(), random());
  const Descriptor file(open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
  if (file.number() < 0) refuse(std::generic_category().message(errno));
  if (exists) fchmod(file.number(), old.st_mode & ACCESSPERMS);
  if (file.write_all(contents.data(), contents.size()) && fsync(file.number()) == 0 &&
      rename(draft.c_str(), target.c_str()) == 0) {
    return;
  }
  const int cause = errno;
  unlink(draft.c_str());
  refuse(std::generic_category().message(cause));
}

}  // namespace cilica::platform
