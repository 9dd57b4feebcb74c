#include "platform/private_folder.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>

#include <cerrno>
#include <memory>
#include <random>

#include "error.h"
#include "platform/host.h"

namespace cilica::platform {
namespace {

[[noreturn]] void refuse(const std::filesystem::path& path, int cause) {
  fail(CILICA_ERROR_FILE_WRITE, "Cannot use '{}': {}.", path.string(), std::generic_category().message(cause));
}

int open_private(int parent, const std::filesystem::path& name, const std::filesystem::path& path) {
  const auto open_it = [&] { return openat(parent, name.c_str(), O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC); };
  int folder = open_it();
  if (folder < 0 && errno == ENOENT) {
    if (std::error_code cause; parent == AT_FDCWD && !create_directories(name.parent_path(), cause) && cause) {
      refuse(path, cause.value());
    }
    if (mkdirat(parent, name.c_str(), S_IRWXU) != 0 && errno != EEXIST) refuse(path, errno);
    folder = open_it();
  }
  if (folder < 0) refuse(path, errno);
  struct stat status{};
  if (fstat(folder, &status) == 0 && status.st_uid == geteuid() && (status.st_mode & (S_IRWXG | S_IRWXO)) == 0)
    return folder;
  close(folder);
  fail(CILICA_ERROR_FILE_WRITE, "'{}' is not private to this user. Delete it.", path.string());
}

}  // namespace

std::filesystem::path user_cache_folder() {
  if (std::filesystem::path chosen = environment_variable("XDG_CACHE_HOME"); chosen.is_absolute()) return chosen;
  // Under sudo, HOME can be another user's, who could not use a folder that we made there.
  const std::filesystem::path home = environment_variable("HOME");
  struct stat status{};
  if (!home.is_absolute() || stat(home.c_str(), &status) != 0 || status.st_uid != geteuid()) {
    fail(CILICA_ERROR_FILE_WRITE, "This user has no home folder.");
  }
  return home / ".cache";
}

std::string user_tag() { return fmt::format("user-{}", geteuid()); }

PrivateFolder::PrivateFolder(const std::filesystem::path& path)
    : path_(path), folder_(open_private(AT_FDCWD, path, path)) {}

PrivateFolder::PrivateFolder(const PrivateFolder& parent, const std::string& name)
    : path_(parent.path_ / name), folder_(open_private(parent.folder_.number(), name, path_)) {}

std::vector<PrivateFolder::File> PrivateFolder::files() const {
  constexpr uint64_t kBlockBytes = 4096;
  const std::unique_ptr<DIR, int (*)(DIR*)> listing(opendir(path_.c_str()), closedir);
  if (!listing) refuse(path_, errno);
  std::vector<File> found;
  while (const dirent* entry = readdir(listing.get())) {
    struct stat status{};
    if (fstatat(folder_.number(), entry->d_name, &status, AT_SYMLINK_NOFOLLOW) != 0 || !S_ISREG(status.st_mode))
      continue;
    found.push_back({entry->d_name, (status.st_size + kBlockBytes - 1) / kBlockBytes * kBlockBytes,
                     status.st_mtim.tv_sec * std::nano::den + status.st_mtim.tv_nsec});
  }
  return found;
}

std::optional<std::string> PrivateFolder::read(const std::string& name, uint64_t max_bytes) const {
  const Descriptor file(openat(folder_.number(), name.c_str(), O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC));
  struct stat status{};
  if (fstat(file.number(), &status) != 0 || std::cmp_greater(status.st_size, max_bytes)) return std::nullopt;
  std::string contents(status.st_size, '\0');
  if (!file.read_all(contents.data(), contents.size())) return std::nullopt;
  futimens(file.number(), nullptr);
  return contents;
}

void PrivateFolder::write(const std::string& name, std::string_view contents) const {
  // A write past this limit would end the process with a signal.
  if (rlimit limit{}; getrlimit(RLIMIT_FSIZE, &limit) == 0 && contents.size() > limit.rlim_cur) refuse(path_, EFBIG);
  const std::string draft = fmt::format("{}.{:08x}", name, std::random_device()());
  const int folder = folder_.number();
  const Descriptor file(openat(folder, draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR));
  if (file.number() < 0) refuse(path_, errno);
  if (file.write_all(contents.data(), contents.size()) && renameat(folder, draft.c_str(), folder, name.c_str()) == 0)
    return;
  const int cause = errno;
  remove(draft);
  refuse(path_, cause);
}

bool PrivateFolder::remove(const std::string& name) const {
  return unlinkat(folder_.number(), name.c_str(), 0) == 0 || errno == ENOENT;
}

}  // namespace cilica::platform
