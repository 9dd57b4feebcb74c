#pragma once

#include <optional>

#include "module/disk_cache.h"
#include "translator/targets.h"

namespace cilica::backend {

// A driver's finished binary in the disk cache. It takes the place of the source's text.

std::optional<translator::DeviceSource> load_binary(const disk_cache::Key& key);
void store_binary(const disk_cache::Key& key, const translator::DeviceSource& binary);

}  // namespace cilica::backend
