#include "backends/cpu/cached_image.h"

#include <cstring>

#include "error.h"
#include "module/disk_cache.h"
#include "platform/host.h"

namespace cilica::backend::cpu {
namespace {

translator::CpuTarget choose_target() {
  const std::string text = platform::environment_variable("CILICA_CPU_LANES");
  if (text.empty()) return {platform::cpu_features()};
  if (text == "gpu") return {platform::cpu_features(), 1, true};
  for (const uint32_t lanes : {1, 4, 8, 16, 32, 64}) {
    if (text == std::to_string(lanes)) return {platform::cpu_features(), lanes};
  }
  reject("CILICA_CPU_LANES is '{}'. Set it to 1, 4, 8, 16, 32, 64 or gpu, or unset it.", text);
}

// An entry holds the needs, the obstacle, a NUL and the object. Only the build that wrote it has its key.

std::string pack(const translator::CpuImage& image) {
  return std::string(reinterpret_cast<const char*>(&image.needs), sizeof image.needs) + image.obstacle + '\0' +
         image.object;
}

translator::CpuImage unpack(const std::string& entry) {
  translator::CpuImage image;
  const size_t end = entry.find('\0', sizeof image.needs);
  image.obstacle = entry.substr(sizeof image.needs, end - sizeof image.needs);
  image.object = entry.substr(end + 1);
  std::memcpy(&image.needs, entry.data(), sizeof image.needs);
  return image;
}

}  // namespace

translator::CpuImage image_of(const translator::Kernel& kernel) {
  static const std::string host = translator::describe_host();
  const translator::CpuTarget target = choose_target();
  const disk_cache::Key key = disk_cache::key_of(
      {"cpu", host, target.features, target.regroups ? "gpu" : std::to_string(target.lanes), kernel.fingerprint()});
  if (const std::optional<std::string> entry = disk_cache::load(key)) return unpack(*entry);
  translator::CpuImage image = kernel.to_cpu(target);
  disk_cache::store(key, pack(image));
  return image;
}

}  // namespace cilica::backend::cpu
