#include "platform/cpu_quota.h"

#include <algorithm>
#include <fstream>
#include <sstream>

namespace cilica::platform {
namespace {

/// Version 2 writes no limit as "max", and version 1 as -1.
std::optional<int64_t> quota_of(const std::string& folder) {
  int64_t quota = 0;
  int64_t period = 0;
  if (std::ifstream both(folder + "/cpu.max"); !(both >> quota >> period)) {
    std::ifstream(folder + "/cpu.cfs_quota_us") >> quota;
    std::ifstream(folder + "/cpu.cfs_period_us") >> period;
  }
  if (quota <= 0 || period <= 0) return std::nullopt;
  return ((quota - 1) / period) + 1;
}

}  // namespace

std::optional<int64_t> cpu_quota(const std::string& root) {
  std::optional<int64_t> least;
  std::ifstream groups(root + "/proc/self/cgroup");
  // Each line is "number:controllers:path". Version 2 has no controllers there.
  for (std::string line; std::getline(groups, line);) {
    std::istringstream fields(line);
    std::string controllers;
    std::string path;
    std::getline(fields.ignore(static_cast<std::streamsize>(line.size()), ':'), controllers, ':');
    std::getline(fields, path);
    if (!controllers.empty() && ("," + controllers + ",").find(",cpu,") == std::string::npos) continue;

    // A parent's limit binds too. A container may see its own group as the root, under the host's name for it.
    const std::string mount = root + (controllers.empty() ? "/sys/fs/cgroup" : "/sys/fs/cgroup/cpu");
    for (size_t end = path.size(); end != std::string::npos; end = path.rfind('/')) {
      path.resize(end);
      if (const auto cores = quota_of(mount + path)) least = std::min(*cores, least.value_or(*cores));
    }
  }
  return least;
}

}  // namespace cilica::platform
