#pragma once

#include <cstdint>
#include <span>

namespace cilica::platform {

/// Copies from any address of this process, up to the first page that cannot be read. Returns the bytes copied.
size_t read_memory(uintptr_t source, std::span<uint8_t> destination);

}  // namespace cilica::platform
