#include "platform/host.h"

#include <sched.h>
#include <sys/auxv.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <fstream>
#include <string_view>

#include "platform/cpu_quota.h"

namespace cilica::platform {
namespace {

/// The text after the colon of the first line that starts with `key`.
std::string read_field(const char* path, std::string_view key) {
  std::ifstream file(path);
  for (std::string line; std::getline(file, line);) {
    if (!line.starts_with(key)) continue;
    const size_t start = line.find_first_not_of(" \t:", key.size());
    return start == std::string::npos ? "" : line.substr(start);
  }
  return "";
}

/// A size from /proc/meminfo, or without that file, from sysconf's count of pages.
uint64_t memory_figure(std::string_view key, int count_name) {
  const std::string kilobytes = read_field("/proc/meminfo", key);
  if (!kilobytes.empty()) return std::stoull(kilobytes) * 1024;
  return static_cast<uint64_t>(sysconf(count_name)) * static_cast<uint64_t>(sysconf(_SC_PAGESIZE));
}

/// One `cpu_set_t` holds 1,024 cores, and Linux allows 8,192.
using CoreSet = std::array<cpu_set_t, 8>;

/// Affinity belongs to threads. The main thread's stands for the process, as it does for taskset.
bool read_process_cores(CoreSet& cores) { return sched_getaffinity(getpid(), sizeof cores, cores.data()) == 0; }

}  // namespace

uint32_t core_count() {
  CoreSet allowed{};
  const int64_t cores =
      read_process_cores(allowed) ? CPU_COUNT_S(sizeof allowed, allowed.data()) : sysconf(_SC_NPROCESSORS_ONLN);
  return static_cast<uint32_t>(std::max<int64_t>(std::min(cores, cpu_quota().value_or(cores)), 1));
}

void use_process_cores() {
  if (CoreSet allowed{}; read_process_cores(allowed)) sched_setaffinity(0, sizeof allowed, allowed.data());
}

std::string cpu_name() {
  const std::string name = read_field("/proc/cpuinfo", "model name");
  return name.empty() || name == "unknown" ? "CPU" : name;
}

std::string cpu_features() {
#if defined(__arm__)
  const unsigned long capabilities = getauxval(AT_HWCAP);
  std::string features = "+vfp3d16";
  if ((capabilities & HWCAP_ARM_VFPD32) != 0) features += ",+vfp3";
  if ((capabilities & HWCAP_ARM_NEON) != 0) features += ",+neon";
  if ((capabilities & HWCAP_ARM_VFPv4) != 0)
    features += (capabilities & HWCAP_ARM_VFPD32) != 0 ? ",+vfp4" : ",+vfp4d16";
  if ((capabilities & HWCAP_ARM_IDIVA) != 0) features += ",+hwdiv-arm";
  if ((capabilities & HWCAP_ARM_IDIVT) != 0) features += ",+hwdiv";
  return features;
#else
  return "";
#endif
}

uint64_t memory_bytes() { return memory_figure("MemTotal", _SC_PHYS_PAGES); }

uint64_t free_memory_bytes() {
  // Unlike the count of free pages, this includes the file cache that the kernel would give up.
  return memory_figure("MemAvailable", _SC_AVPHYS_PAGES);
}

std::string environment_variable(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

}  // namespace cilica::platform
